import type { Entry, Origin, Stop } from "../../brake/entry";
import { presetOf } from "../../brake/presets";
import { excerpt } from "../../text/excerpt";
import { readFaults } from "../../store/presence/faults";
import type { Home } from "../../store/settings/home";
import { readRecords } from "../../store/journal/journal";
import { readEntries } from "../../store/sessions/log-reader";
import { asNumber, asString } from "../../system/json";
import { namedLogFile } from "../../store/named/named-log";
import { logFile, storedSessions } from "../../store/sessions/session-log";
import { tokensSpent } from "../status/cost";
import { TurnTally } from "./turn-tally";
import { t } from "../../text/l10n";

/** One decision, as `brake log` shows it. */
export interface Decision {
  at: number;
  /** Null for a named action or a fault. */
  session: string | null;
  type: string;
  /** The hint's or the stop's. */
  id?: string | undefined;
  rule?: string | undefined;
  action?: string | undefined;
  count?: number | undefined;
  /** What a stop had cost when it opened, or null where that is unknown. */
  tokens?: number | null;
  /** Whether text was put before the model. */
  injected: boolean;
  detail?: string | undefined;
  version?: string | undefined;
}

type Details = Partial<Omit<Decision, "at" | "session" | "type" | "version">>;

/** `stops` holds the session's stops so far, by their id and by that of the entry that closed them. */
function detailsOf(entry: Entry, stops: Map<string, Stop>): Details | undefined {
  const about = (id: string): Details => {
    const stop = stops.get(id);
    return { id: stop?.id, rule: stop?.reason, action: stop?.action, count: stop?.count };
  };
  switch (entry.type) {
    case "hint": {
      const { rule, action, count, level } = entry.hint;
      return { id: entry.id, rule, action, count, injected: entry.injected, detail: entry.hint.remedy ?? `L${level}` };
    }
    case "stop":
      stops.set(entry.stop.id, entry.stop);
      return { ...about(entry.stop.id), detail: entry.stop.error };
    case "release":
      return { ...about(entry.stop), injected: true, detail: t("not held any longer") };
    case "close": {
      const stop = stops.get(entry.stop);
      if (stop) stops.set(entry.id, stop);
      return { ...about(entry.stop), detail: entry.text ? `${entry.how}: ${entry.text}` : entry.how };
    }
    case "deliver":
      return { ...about(entry.answer), injected: true };
    case "refuse":
    case "flag":
      return { rule: entry.rule, action: entry.action, injected: entry.type === "refuse" };
    case "reset":
      return { action: entry.action };
    case "pause":
      return {
        detail: entry.until > 0 ? t("until {time}", { time: new Date(entry.until).toISOString() }) : t("resumed"),
      };
    case "prompt":
      return { detail: entry.text };
    case "end":
      return {};
    default:
      return undefined;
  }
}

function sessionDecisions(home: Home, key: string, turns: boolean): Decision[] {
  const decisions: Decision[] = [];
  const stops = new Map<string, Stop>();
  let origin: Origin | undefined;
  let tally = new TurnTally();
  const closeTurn = (): void => {
    const { at, calls, failures: count } = tally;
    if (turns && calls > 0)
      decisions.push({ at, session: key, type: "turn", count, injected: false, detail: tally.describe() });
    tally = new TurnTally();
  };
  readEntries(home, logFile(home, key), (entry) => {
    if (entry.type === "call") tally.add(entry.step, entry.at);
    if (entry.type === "hint" || entry.type === "stop") tally.decided = true;
    if (entry.type === "prompt" || entry.type === "turn-end" || entry.type === "end") closeTurn();
    if (entry.type === "origin") origin = entry.origin;
    const details = detailsOf(entry, stops);
    if (!details) return;
    if (entry.type === "stop") details.tokens = tokensSpent(home, origin, entry.stop) ?? null;
    decisions.push({ at: entry.at, session: key, type: entry.type, injected: false, ...details, version: entry.by });
  });
  closeTurn();
  return decisions;
}

function otherDecisions(home: Home): Decision[] {
  const decisions = readFaults(home).map(({ at, message }): Decision => ({
    at,
    session: null,
    type: "fault",
    injected: false,
    detail: message,
  }));
  readRecords(namedLogFile(home), (record) => {
    const [type = "", id, rule, action, detail, version] = ["type", "stop", "rule", "action", "error", "by"].map(
      (field) => asString(record[field]),
    );
    const [at, count, injected] = [Number(record.at), asNumber(record.count), record.injected === true];
    decisions.push({ at, session: null, type, id, rule, action, count, injected, detail, version });
  });
  return decisions;
}

/** The latest decisions, oldest first. `session` is any part of a session's id. `turns` adds a count of each turn's failures. */
export function decisions(
  home: Home,
  limit: number,
  session?: string,
  turns = !presetOf(home.config).mayStop,
): Decision[] {
  const latest = (all: Decision[]): Decision[] => all.sort((a, b) => a.at - b.at).slice(-limit);
  let found = session === undefined ? latest(otherDecisions(home)) : [];
  for (const { key, modified } of storedSessions(home)) {
    if (found.length === limit && modified < (found[0]?.at ?? 0)) break;
    if (key.includes(session ?? "")) found = latest([...found, ...sessionDecisions(home, key, turns)]);
  }
  return found;
}

export function formatDecision(decision: Decision): string {
  const { at, session, type, id, rule, action, count, tokens, injected, detail, version } = decision;
  const parts = [
    new Date(at).toISOString(),
    type.padEnd(7),
    session ?? (type === "fault" ? undefined : "named"),
    id,
    rule && `rule=${rule}`,
    action && `“${excerpt(action)}”`,
    count !== undefined && `count=${count}`,
    tokens !== undefined && `tokens=${tokens ?? "unknown"}`,
    injected && "injected",
    detail && `(${excerpt(detail, 400)})`,
    version && `v${version}`,
  ];
  return parts.filter(Boolean).join(" ");
}
