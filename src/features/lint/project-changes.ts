import { limitName, type Limit } from "../../brake/budget/limits";
import type { Blacklist } from "../../learning/blacklist/blacklist";
import { isUsersAlone } from "../../learning/blacklist/project";
import { SETTINGS, type Config } from "../../store/settings/config";
import { directionOf, type Direction } from "../../store/settings/strictness";
import { quote } from "../../text/quote";
import { t } from "../../text/l10n";
import { labelled } from "../../text/punctuation";
import { limitText } from "../budget/wording";

// Says, a sentence each, what a project's settings and rules would change.

export interface ProjectChange {
  direction: Direction | "ignored";
  text: string;
}

/** What it means when a setting loosens, and when it tightens. */
const MEANINGS: Partial<Record<string, () => [loosens: string, tightens: string]>> = {
  preset: () => [t("Fewer loops are stopped"), t("More loops are stopped")],
  gateLessons: () => [t("Bad lessons are saved more easily"), t("Bad lessons are saved less easily")],
  gateScan: () => [t("Dangerous skills are saved more easily"), t("Dangerous skills are saved less easily")],
  gateBlockedSkills: () => [t("Blocked skills are loaded more easily"), t("Blocked skills are loaded less easily")],
  lessonNotices: () => [t("Suspect lessons are no longer shown"), t("Suspect lessons are shown")],
};

function valueChange(name: string, from: unknown, to: unknown): ProjectChange {
  const direction = directionOf(name, from, to);
  const fact = t("{name} goes from {from} to {to}.", {
    name: quote(name),
    from: JSON.stringify(from),
    to: JSON.stringify(to),
  });
  if (direction === "changes") return { direction, text: fact };
  const [looser, tighter] = MEANINGS[name]?.() ?? [t("Hints or stops come later"), t("Hints or stops come sooner")];
  const usual = direction === "loosens" ? looser : tighter;
  const meaning = to === "advisory" ? t("No loop is stopped any more") : usual;
  return { direction, text: labelled(meaning, fact) };
}

/** A change for each item that one list has and the other lacks. */
function listChanges<Item>(
  [from, to]: [readonly Item[], readonly Item[]],
  added: (item: Item) => ProjectChange,
  removed: (item: Item) => ProjectChange,
): ProjectChange[] {
  // A pattern is compared by its text.
  const keyOf = (item: Item): string =>
    JSON.stringify(item, (_, value: unknown) => (value instanceof RegExp ? String(value) : value));
  const onlyIn = (list: readonly Item[], other: readonly Item[]): Item[] => {
    const keys = new Set(other.map(keyOf));
    return list.filter((item) => !keys.has(keyOf(item)));
  };
  return [...onlyIn(to, from).map(added), ...onlyIn(from, to).map(removed)];
}

const loosens = (text: string): ProjectChange => ({ direction: "loosens", text });
const tightens = (text: string): ProjectChange => ({ direction: "tightens", text });

function limitChanges(from: readonly Limit[], to: readonly Limit[]): ProjectChange[] {
  const match = (limit: Limit, list: readonly Limit[]): Limit | undefined =>
    list.find((other) => limitName(other) === limitName(limit) && other.project === limit.project);
  const dropped = from.filter((limit) => !match(limit, to));
  const set = to.flatMap((limit) => {
    const old = match(limit, from);
    if (old?.value === limit.value) return [];
    if (old && old.value < limit.value)
      return loosens(t("The budget rises from {from} to {to}.", { from: limitText(old), to: limitText(limit) }));
    return tightens(t("A budget of {amount} applies.", { amount: limitText(limit) }));
  });
  return [
    ...dropped.map((limit) => loosens(t("The budget of {amount} is lifted.", { amount: limitText(limit) }))),
    ...set,
  ];
}

export function settingChanges(from: Config, to: Config): ProjectChange[] {
  const names = Object.keys(SETTINGS) as (keyof typeof SETTINGS)[];
  const differing = names.filter((name) => typeof from[name] !== "object" && from[name] !== to[name]);
  return [
    ...differing.map((name) => valueChange(name, from[name], to[name])),
    ...listChanges(
      [from.ignore, to.ignore],
      (pattern) =>
        loosens(
          /^[*\s]+$/.test(pattern)
            ? t("No command at all is counted or stopped.")
            : t("Commands that match {pattern} are never counted or stopped.", { pattern: quote(pattern) }),
        ),
      (pattern) => tightens(t("Commands that match {pattern} are counted again.", { pattern: quote(pattern) })),
    ),
    ...limitChanges(from.limits, to.limits),
  ];
}

function levelChange([rule, level]: [string, string]): ProjectChange {
  if (level === "error") return tightens(t("What the rule {rule} finds becomes an error.", { rule }));
  if (isUsersAlone(rule)) return { direction: "ignored", text: t("The rule {rule} stays as you have it.", { rule }) };
  if (level === "off") return loosens(t("The rule {rule} is switched off.", { rule }));
  return loosens(t("What the rule {rule} finds is at most of the level {level}.", { rule, level: quote(level) }));
}

/** Both are a project's own blacklist, without the user's. */
export function ruleChanges(from: Blacklist, to: Blacklist): ProjectChange[] {
  const [hadRules, hasRules] = [from, to].map(({ rules }) => new Set(rules.map(({ id }) => id)));
  const rules = listChanges(
    [from.rules, to.rules],
    ({ id }) =>
      hadRules?.has(id)
        ? loosens(t("The rule {id} is rewritten.", { id }))
        : tightens(t("The rule {id} is added.", { id })),
    ({ id }) =>
      loosens(hasRules?.has(id) ? t("The rule {id} is rewritten.", { id }) : t("The rule {id} is removed.", { id })),
  );
  const levels = listChanges([[...from.severity], [...to.severity]], levelChange, ([rule, level]) => ({
    direction: level === "error" ? "loosens" : "changes",
    text: t("The rule {rule} no longer has the level {level}.", { rule, level: quote(level) }),
  }));
  const exceptions = listChanges(
    [from.allow, to.allow],
    () => loosens(t("New exceptions let through what a lesson rule would find.")),
    () => tightens(t("Earlier exceptions are removed.")),
  );
  const skills = listChanges(
    [from.blockedSkills, to.blockedSkills],
    (skill) => tightens(t("The skill {skill} is blocked.", { skill })),
    (skill) => loosens(t("The skill {skill} is no longer blocked.", { skill })),
  );
  return [...new Map([...rules, ...levels, ...exceptions, ...skills].map((one) => [one.text, one])).values()];
}
