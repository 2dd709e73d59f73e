import { findAgent } from "../../agents";
import { agentName } from "../../agents/names";
import type { Origin } from "../../brake/entry";
import type { LedgerLine } from "../../store/sessions/usage-ledger";
import { sessionKey } from "../../store/sessions/session-log";
import { excerpt } from "../../text/excerpt";
import type { Status } from "../status/status";
import { usageRows } from "../usage/usage";
import type { Cost, Outcome, Run } from "./model";
import { SAID_LENGTH, type Trail } from "./trail";

/** A session that we do not watch counts as running for this long after its last call. */
const RECENT_MS = 5 * 60_000;

/** All that is known of one session. */
export interface Sources {
  origin: Origin;
  /** The agent's own records: the main agent's, and one for each subagent. */
  records: Trail[];
  log?: Trail;
  turns: LedgerLine[];
}

export function costOf(turns: LedgerLine[]): Cost {
  // Under one name, all of them make one row.
  const [row] = usageRows(
    turns.map((line) => ({ ...line, cwd: "" })),
    "project",
  );
  return row ?? { calls: 0, tokens: 0, dollars: 0, allTokens: false, allDollars: false };
}

function callsIn(trails: Trail[]): number {
  return trails.reduce((sum, { calls }) => sum + calls, 0);
}

/** Our log lacks what came before we were connected, and some agents keep no record. The fuller of the two is taken. */
export function fullestOf({ records, log }: Sources): Trail[] {
  return log && log.calls >= callsIn(records) ? [log] : records;
}

/** The main agent's record. It has the prompt, and goes on after its subagents have ended. */
function mainOf(records: Trail[]): Trail | undefined {
  const spoken = records.filter(({ prompt, ending }) => prompt ?? ending);
  return (spoken.length > 0 ? spoken : records).toSorted((a, b) => b.until - a.until)[0];
}

/** When its vendor refused it, if that is how it ended. */
function refusalOf(record: Trail | undefined): number | undefined {
  const { agent, transcript } = record?.origin ?? {};
  const reading = transcript && !record?.ending?.said ? findAgent(agent)?.plan?.inTranscript(transcript) : undefined;
  if (!reading) return undefined;
  const isUsedUp = Object.values(reading.windows).some(({ used }) => used >= 100);
  return isUsedUp || reading.refusedUntil !== undefined ? reading.at : undefined;
}

function outcomeOf({ origin, records, log }: Sources, status: Status, until: number): Outcome {
  const key = sessionKey(origin);
  const record = mainOf(records);
  const stop = log?.stops.at(-1);
  if (status.stops.some(({ session, turnEnded }) => session?.key === key && !turnEnded)) return "waiting";
  const isWorking = log
    ? status.sessions.some((live) => live.key === key && live.phase === "working")
    : Date.now() - until < RECENT_MS;
  const told = log?.ending ? log : (record ?? log);
  const isUnanswered = !stop?.closed || stop.closed.how === "expired" || stop.closed.how === "halt";
  const hasGoneOn =
    stop?.closed !== undefined && log !== undefined && Math.max(log.until, log.promptedAt) > stop.closed.at;
  // A job's stop is answered for its next run, and not for this one.
  const isOver = isUnanswered || origin.job !== undefined || (!log?.ending && !isWorking);
  if (stop && !hasGoneOn && isOver) return "stopped";
  if (refusalOf(record) !== undefined) return "vendor-limit";
  // No hook runs when the model cannot be asked, so only the agent's own record tells of that.
  if (record?.ending?.error !== undefined) return "failed";
  if (!told?.ending && isWorking) return "running";
  if (told?.lastFailed) return "failed";
  return told?.ending ? "finished" : "unfinished";
}

/** Undefined for a session that did nothing in the report's span. */
export function runOf(sources: Sources, status: Status, reportBegins: number): Run | undefined {
  const { origin, records, log, turns } = sources;
  const stops = log?.stops ?? [];
  const trails = [...records, ...(log ? [log] : [])].filter(({ calls }) => calls > 0);
  const record = mainOf(records);
  const error = record?.ending?.error;
  // A run that its vendor refused at once has done nothing, which is just what its user must hear.
  const refusedAt = refusalOf(record) ?? error?.at;
  const wasRefused = refusedAt !== undefined && refusedAt >= reportBegins;
  const times = [
    ...(wasRefused ? [refusedAt] : []),
    ...trails.flatMap(({ since, until }) => [since, until]),
    ...[...turns, ...stops].map(({ at }) => at),
  ].sort((a, b) => a - b);
  const [since, until] = [times[0], times.at(-1)];
  const spent = costOf(turns);
  const cost = { ...spent, calls: Math.max(spent.calls, callsIn(fullestOf(sources))) };
  if (since === undefined || until === undefined || (cost.calls + cost.tokens + stops.length === 0 && !wasRefused))
    return undefined;
  return {
    agent: origin.agent,
    agentName: agentName(origin.agent),
    session: origin.session,
    key: log && sessionKey(origin),
    project: origin.cwd,
    job: origin.job,
    prompt: log?.prompt ?? record?.prompt,
    said: error ? excerpt(error.message, SAID_LENGTH) : record?.ending?.said,
    since,
    until,
    outcome: outcomeOf(sources, status, until),
    stops: stops.length,
    planWaits: stops.filter(({ rule, closed }) => rule === "plan" && closed?.how === "lifted").length,
    loops: stops.length > 0 ? 0 : records.reduce((sum, { loops }) => sum + loops, 0),
    cost,
  };
}
