import { agentName } from "../../agents/names";
import type { Closure, Entry, Origin, Stop } from "../../brake/entry";
import { excerpt, printable } from "../../text/excerpt";
import { quote } from "../../text/quote";
import type { Policy } from "../../brake/policy";
import { apply, newSession } from "../../brake/session";
import type { Step } from "../../brake/classify/step";
import type { Applied } from "../../brake/checks";
import { describeStop, explainRule } from "../../brake/rules";
import { isLoopReason } from "../../brake/rules/rule";
import { SUBAGENT_TREE } from "../../brake/streaks/subagent-tree";
import { IDLE_TURNS } from "../../brake/streaks/turns";
import type { Verdict } from "../../brake/verdict";
import type { Home } from "../../store/settings/home";
import { readRecords } from "../../store/journal/journal";
import { readEntries } from "../../store/sessions/log-reader";
import { spanText } from "../../text/figures";
import { asNumber, asString } from "../../system/json";
import { namedLogFile } from "../../store/named/named-log";
import { logFile, storedSessions } from "../../store/sessions/session-log";
import { hasStop, storedJobs } from "../../store/sessions/jobs";
import { circumstances } from "../status/inbox-item";
import { Overview } from "../status/overview";
import { jobState } from "../status/job-status";
import { UserError } from "../../system/user-error";
import { costText, tokensSpent } from "../status/cost";
import { t } from "../../text/l10n";
import { labelled, withAside, withFullStop } from "../../text/punctuation";
import { checksText, meaningLines } from "./checks-text";

/** A step, the streak that it added to, and what the agent was told after it. */
export interface Row {
  step: Step;
  key: string | undefined;
  tallies?: string[] | undefined;
  checks?: Applied | undefined;
  told?: string;
  /** In place of the outcome, for a row that is no finished call. */
  event?: string;
}

type Decided = Extract<Entry, { type: "stop" | "hint" }>;

const MAX_ROWS = 100;
export const CLOSURES: Record<Closure, () => string> = {
  answer: () => t("You answered"),
  continue: () => t("You let the agent continue"),
  halt: () => t("You stopped the agent"),
  prompt: () => t("Your next message to the agent closed it"),
  reset: () => t("A reset closed it"),
  pause: () => t("A pause closed it"),
  expired: () => t("It expired when the session ended"),
  lifted: () => t("Its limit changed, or had room again"),
};

/** How a stop was closed, with the user's answer if there was one. */
export function endingText(event: string, answer: string | undefined): string {
  return answer ? labelled(event, quote(answer)) : withFullStop(event);
}

function timeOf(at: number): string {
  return new Date(at).toLocaleTimeString("en-GB");
}

export function outcomeText({ step, key, event }: Row): string {
  if (event !== undefined) return event;
  const failure = step.failure?.error ?? (key === undefined ? undefined : step.page?.refusal);
  if (step.refusal !== undefined) return t("was refused");
  if (step.effect === "none" || step.ignored) return t("was not counted");
  if (failure !== undefined) return t("failed with {error}", { error: quote(failure) });
  return step.negativeAnswer
    ? t("found nothing")
    : { read: t("looked"), edit: t("changed a file"), run: t("succeeded") }[step.effect];
}

/** The attempts that a hint or a stop is about. */
export function countedRows<Kept extends Row>(
  rows: Kept[],
  { action, count, rule }: Pick<Stop, "action" | "count" | "rule">,
): Kept[] {
  const tallied = rows.filter(({ tallies }) => tallies?.includes(rule ?? ""));
  if (tallied.length > 0) return tallied.slice(-count);
  const last = rows.findLast(({ step }) => step.action === action);
  const belongs = ({ step, key }: Row): boolean =>
    last?.key === undefined ? step.callHash === last?.step.callHash : key === last.key;
  return rows.filter(belongs).slice(-count);
}

/** The rows from the first that counted, each of those with its number, and what they cost. */
function storyOf(rows: Row[], entry: Decided, home: Home, origin: Origin | undefined): string[] {
  const { action, count, rule } = entry.type === "stop" ? entry.stop : entry.hint;
  const counted = countedRows(rows, { action, count, rule });
  const shown = rows.slice(counted[0] ? rows.indexOf(counted[0]) : -1);
  const range = { since: shown[0]?.step.at ?? 0, subagent: counted.at(-1)?.step.subagent };
  const tokens = tokensSpent(
    home,
    origin,
    entry.type === "stop" ? { ...range, id: entry.stop.id } : { ...range, until: entry.at },
  );
  const span = spanText((shown.at(-1)?.step.at ?? 0) - (shown[0]?.step.at ?? 0));
  return [
    tokens
      ? t("The steps, over {span} and {tokens} (those that counted are numbered):", { span, tokens: costText(tokens) })
      : t("The steps, over {span} (those that counted are numbered):", { span }),
    ...shown.flatMap((row) => {
      const number = counted.includes(row) ? `${count - counted.length + counted.indexOf(row) + 1}.` : "";
      const action = row.step.action && `${quote(row.step.action)} `;
      const line = `${number.padStart(4)} ${timeOf(row.step.at)} ${action}${outcomeText(row)}`;
      const notes = [checksText(row.checks), row.told].filter(Boolean);
      return [line, ...notes.map((note = "") => " ".repeat(14) + note)];
    }),
    ...meaningLines(shown.map(({ checks }) => checks)),
  ];
}

function openingOf(entry: Decided, who: string, policy: Policy): string[] {
  if (entry.type === "stop") {
    const { stop } = entry;
    return [
      t("Stop {id} of {who}: {why}.", { id: stop.id, who, why: describeStop(stop) }),
      t("The rule “{rule}” stops an agent when {explainRule}.", {
        rule: stop.rule ?? stop.reason,
        explainRule: explainRule(stop, policy),
      }),
    ];
  }
  const { rule, text } = entry.hint;
  const fate = entry.injected
    ? t("The model was told: {text}", { text })
    : t("This agent cannot be given hints. It would have been told: {text}", { text });
  return [t("Hint {id} to {who}, by the rule “{rule}”.", { id: entry.id, who, rule }), fate];
}

/** The row of a turn that was compared with the last ones, or of a subagent that was about to start another. */
function otherRow(entry: Entry, { tallies, checks }: Verdict): Row | undefined {
  if (entry.type === "delegate")
    return { step: entry.step, key: undefined, tallies, checks, event: t("was about to run") };
  if (entry.type !== "turn-end" || !tallies?.includes(IDLE_TURNS)) return undefined;
  const step: Step = {
    at: entry.at,
    tool: "",
    action: "",
    callHash: "",
    actionHash: "",
    programHash: "",
    effect: "none",
  };
  return { step, key: undefined, tallies, checks, event: t("a turn ended with nothing new") };
}

/** The log is folded again, since only the engine knows which steps made up a streak. */
function explainInSession(home: Home, key: string, id: string): string[] | undefined {
  const session = newSession();
  let rows: Row[] = [];
  let lines: string[] | undefined;
  let stop: Stop | undefined;
  let ending = t("It is still open. Close it with brake answer, continue, stop or ignore.");
  const visit = (entry: Entry): void => {
    const verdict = apply(session, entry, home.config);
    const closed = stop && session.closed.find((other) => other.id === id);
    if (closed)
      ending = endingText(
        t("{event} at {time}", { event: CLOSURES[closed.how](), time: timeOf(closed.closedAt) }),
        closed.text,
      );
    if (closed?.how === "expired")
      ending = t("Its session ended with no answer. It still takes one: brake answer {id} TEXT", { id });
    if (lines) return;
    if (entry.type === "call" || entry.type === "refused-call")
      rows = [
        ...rows.slice(-MAX_ROWS),
        { step: entry.step, key: verdict?.streak, tallies: verdict?.tallies, checks: verdict?.checks },
      ];
    const other = verdict && otherRow(entry, verdict);
    if (other) rows = [...rows.slice(-MAX_ROWS), other];
    if (entry.type !== "stop" && entry.type !== "hint") return;
    const subagent = entry.type === "stop" ? entry.stop.subagent : entry.subagent;
    const isOfTree = (entry.type === "stop" ? entry.stop : entry.hint).rule === SUBAGENT_TREE;
    const own = rows.filter(({ step, tallies }) =>
      isOfTree ? tallies?.includes(SUBAGENT_TREE) : step.subagent === subagent,
    );
    if ((entry.type === "stop" ? !entry.stop.parked && entry.stop.id : entry.id) === id) {
      if (entry.type === "stop") stop = entry.stop;
      const who = t("{where}, session {session}", {
        where: agentName(session.origin?.agent ?? ""),
        session: excerpt(session.origin?.session ?? key, 60),
      });
      const hasStory = entry.type === "stop" ? isLoopReason(entry.stop.reason) : entry.hint.rule !== "budget";
      lines = [
        ...openingOf(entry, who, home.config),
        ...(hasStory ? ["", ...storyOf(own, entry, home, session.origin)] : []),
      ];
    } else if (entry.type === "hint") {
      const row = own.at(-1);
      const name = entry.hint.rule === "ladder" ? `L${entry.hint.level}` : `“${entry.hint.rule}”`;
      if (row) row.told = t("then came the {name} hint ({id})", { name, id: entry.id });
    }
  };
  readEntries(home, logFile(home, key), visit);
  const job = stop && storedJobs(home).find((one) => hasStop(one, id));
  if (job?.open)
    ending = t("{state}. Your answer reaches its next run: brake answer {id} TEXT", { state: jobState(job), id });
  return lines && stop ? [...lines, "", ending] : lines;
}

function explainNamed(home: Home, id: string): string[] | undefined {
  const failures = new Map<string, string[]>();
  let lines: string[] | undefined;
  readRecords(namedLogFile(home), ({ type, action, count, error, at, stop, rule }) => {
    if (lines || (type !== "record" && type !== "stop")) return;
    const [name = "", said] = [asString(action), asString(error)];
    const outcome = said ? t("failed with {error}", { error: quote(said) }) : t("failed");
    const line = `${`${asNumber(count) ?? ""}.`.padStart(4)} ${new Date(Number(at)).toLocaleString("en-GB")} ${outcome}`;
    const all = [...(count === 1 ? [] : (failures.get(name) ?? [])), line].slice(-MAX_ROWS);
    failures.set(name, all);
    if (stop !== id) return;
    const why =
      rule === "auth"
        ? t("a sign-in is never retried")
        : t("it is stopped at {namedLimit} failures", { namedLimit: home.config.namedLimit });
    lines = [
      t("Stop {id} of the named action {name}: {why}.", { id, name: quote(name), why }),
      "",
      t("The agent reported these with brake record:"),
      ...all,
    ];
  });
  return lines;
}

/** An item of the inbox that is no stop has no steps, but its id is good here too. */
function explainItem(home: Home, id: string): string[] | undefined {
  const item = new Overview(home).status().inbox.find((one) => one.id === id);
  if (item?.stop !== undefined && item.stop !== id) return [explain(home, item.stop)];
  return (
    item && [
      printable(withAside(item.text, circumstances(item))),
      t("To deal with it, run: brake {command}", { command: item.command }),
    ]
  );
}

/** In plain words, the steps that led to a hint or a stop. */
export function explain(home: Home, id: string): string {
  let lines = explainNamed(home, id);
  for (const { key } of storedSessions(home)) lines ??= explainInSession(home, key, id);
  lines ??= explainItem(home, id);
  if (!lines) throw new UserError(t("no hint or stop has the id {id}; brake log lists them", { id: excerpt(id, 40) }));
  return lines.join("\n");
}
