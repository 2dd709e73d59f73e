import { isWindow, limitName, type Limit } from "../../brake/budget/limits";
import type { Blacklist } from "../../learning/blacklist/blacklist";
import { isUsersAlone } from "../../learning/blacklist/project";
import { SETTINGS, type Config } from "../../store/settings/config";
import { directionOf, type Direction } from "../../store/settings/strictness";
import { amountText } from "../../text/figures";
import { quote } from "../../text/quote";

// Says, a sentence each, what a project's settings and rules would change.

export interface ProjectChange {
  direction: Direction | "ignored";
  text: string;
}

/** What it means when a setting loosens, and when it tightens. */
const MEANINGS: Partial<Record<string, [loosens: string, tightens: string]>> = {
  preset: ["Fewer loops are stopped", "More loops are stopped"],
  gateLessons: ["Bad lessons are saved more easily", "Bad lessons are saved less easily"],
  gateScan: ["Dangerous skills are saved more easily", "Dangerous skills are saved less easily"],
  gateBlockedSkills: ["Blocked skills are loaded more easily", "Blocked skills are loaded less easily"],
  lessonNotices: ["Suspect lessons are no longer shown", "Suspect lessons are shown"],
};
const OF_A_THRESHOLD = ["Hints or stops come later", "Hints or stops come sooner"];

function valueChange(name: string, from: unknown, to: unknown): ProjectChange {
  const direction = directionOf(name, from, to);
  const fact = `${quote(name)} goes from ${JSON.stringify(from)} to ${JSON.stringify(to)}.`;
  if (direction === "changes") return { direction, text: fact };
  const meaning = (MEANINGS[name] ?? OF_A_THRESHOLD)[direction === "loosens" ? 0 : 1];
  return { direction, text: `${to === "advisory" ? "No loop is stopped any more" : meaning}: ${fact}` };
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
  const amount = ({ unit, value, scope }: Limit): string =>
    isWindow(unit)
      ? `${value}% of a plan's ${unit === "week" ? "week" : "five hours"}`
      : `${amountText(unit, value)} a ${scope}`;
  const match = (limit: Limit, list: readonly Limit[]): Limit | undefined =>
    list.find((other) => limitName(other) === limitName(limit) && other.project === limit.project);
  const dropped = from.filter((limit) => !match(limit, to));
  const set = to.flatMap((limit) => {
    const old = match(limit, from);
    if (old?.value === limit.value) return [];
    if (old && old.value < limit.value) return loosens(`The budget rises from ${amount(old)} to ${amount(limit)}.`);
    return tightens(`A budget of ${amount(limit)} applies.`);
  });
  return [...dropped.map((limit) => loosens(`The budget of ${amount(limit)} is lifted.`)), ...set];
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
            ? "No command at all is counted or stopped."
            : `Commands that match ${quote(pattern)} are never counted or stopped.`,
        ),
      (pattern) => tightens(`Commands that match ${quote(pattern)} are counted again.`),
    ),
    ...limitChanges(from.limits, to.limits),
  ];
}

function levelChange([rule, level]: [string, string]): ProjectChange {
  if (level === "error") return tightens(`What the rule ${rule} finds becomes an error.`);
  if (isUsersAlone(rule)) return { direction: "ignored", text: `The rule ${rule} stays as you have it.` };
  if (level === "off") return loosens(`The rule ${rule} is switched off.`);
  return loosens(`What the rule ${rule} finds is at most of the level ${quote(level)}.`);
}

/** Both are a project's own blacklist, without the user's. */
export function ruleChanges(from: Blacklist, to: Blacklist): ProjectChange[] {
  const [hadRules, hasRules] = [from, to].map(({ rules }) => new Set(rules.map(({ id }) => id)));
  const rules = listChanges(
    [from.rules, to.rules],
    ({ id }) => (hadRules?.has(id) ? loosens(`The rule ${id} is rewritten.`) : tightens(`The rule ${id} is added.`)),
    ({ id }) => loosens(hasRules?.has(id) ? `The rule ${id} is rewritten.` : `The rule ${id} is removed.`),
  );
  const levels = listChanges([[...from.severity], [...to.severity]], levelChange, ([rule, level]) => ({
    direction: level === "error" ? "loosens" : "changes",
    text: `The rule ${rule} no longer has the level ${quote(level)}.`,
  }));
  const exceptions = listChanges(
    [from.allow, to.allow],
    () => loosens("New exceptions let through what a lesson rule would find."),
    () => tightens("Earlier exceptions are removed."),
  );
  const skills = listChanges(
    [from.blockedSkills, to.blockedSkills],
    (skill) => tightens(`The skill ${skill} is blocked.`),
    (skill) => loosens(`The skill ${skill} is no longer blocked.`),
  );
  return [...new Map([...rules, ...levels, ...exceptions, ...skills].map((one) => [one.text, one])).values()];
}
