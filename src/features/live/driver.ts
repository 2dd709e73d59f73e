import type { ReportedCall } from "../../agents/adapter";
import type { TraceEvent } from "../../agents/trace/event";
import { UNFINISHED, type Call } from "../../brake/call";
import { stepOf } from "../../brake/classify/step";
import type { Fact, Origin } from "../../brake/entry";
import { sendBack } from "../../brake/hints/unreported";
import { findStop, ownStop } from "../../brake/session";
import type { Evidence, Hint, Verdict } from "../../brake/verdict";
import { markUnseen } from "../../store/presence/notices";
import type { Log } from "../../store/sessions/log";
import { SessionLog, sessionKey } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { newId } from "../../system/files";
import { excerpt } from "../../text/excerpt";
import { withoutOpening } from "../../text/tags";
import { liftNamedStops } from "../named/close-named";
import { announceProject, announceStop } from "../status/announce";
import { admitRun, finishRun, rememberStop } from "../stops/jobs";
import { checkBudget } from "./budget";
import { countSpending } from "./spending";

// What an agent's events do to its session. Hooks, terminals, `observe` and replay all come through here.

const PROMPT_LENGTH = 60;
const JOB_LENGTH = 200;

/** The session's log, with this origin in it. */
export function openSession(home: Home, { origin }: { origin: Origin }): SessionLog {
  const log = new SessionLog(home, sessionKey(origin));
  const known = log.session.origin;
  const transcript = origin.transcript ?? known?.transcript;
  const job = excerpt(origin.job ?? home.env.BRAKE_JOB ?? "", JOB_LENGTH) || undefined;
  const moved = known?.cwd !== origin.cwd || known?.transcript !== transcript || known?.job !== job;
  if (!known || moved || known.process?.pid !== origin.process?.pid) {
    log.append([{ type: "origin", origin: { ...origin, transcript, job } }]);
    announceProject(log.home);
  }
  return log;
}

/** Every stop opens here. An agent's parallel calls share the one that is written first. */
export function openStop(log: Log, evidence: Evidence, subagent: string | undefined): void {
  const id = newId();
  log.append([{ type: "stop", stop: { ...evidence, id, at: log.now, subagent } }]);
  const stop = findStop(log.session, id);
  if (!log.home || !stop) return;
  // A job's stop outlives its run, so it cannot end unseen.
  if (log.session.origin?.job === undefined) markUnseen(log.home, id, log.key);
  else rememberStop(log.home, log, stop);
  announceStop(log.home, stop, log.session.origin);
}

/** Before an agent goes on: stops it if its job is parked or a budget is used up, or warns it of one that nearly is. */
export function checkLimits(log: Log, subagent: string | undefined, mute = false, at = log.now): Hint | undefined {
  admitRun(log);
  if (log.session.stop || log.session.stoppedByUser || Object.keys(log.config.budget).length === 0 || log.paused)
    return undefined;
  const { stop, hint } = checkBudget(log, subagent, mute, at);
  // A budget is the whole session's, whichever subagent used up the last of it.
  if (stop) openStop(log, stop, undefined);
  return hint;
}

/** `sentBack` says that the turn had ended before, and a hook sent the agent back to work. */
export function closeTurn(log: Log, sentBack?: boolean): void {
  const [verdict] = log.append([{ type: "turn-end", sentBack }]);
  if (verdict?.stop && !log.paused) recordVerdicts(log, [verdict], undefined, true);
  finishRun(log);
}

/** Appending a call runs it through the engine. This records what that decided, and returns each call's verdict. */
export function countCalls(log: Log, calls: ReportedCall[], subagent: string | undefined, mute = false): Verdict[] {
  if (log.paused) return [];
  const { outcomes } = log.session;
  const facts = calls.map((call): Fact => {
    const outcome = outcomes.find(({ callId }) => callId === call.id);
    const failed = outcome && (outcome.cancelled ? UNFINISHED : { ok: false });
    return { type: "call", step: stepOf({ ...call, ...failed, subagent }, log.config) };
  });
  return recordVerdicts(
    log,
    log.append(facts).flatMap((verdict) => verdict ?? []),
    subagent,
    mute,
  );
}

/** Counts a call that we refuse, since not every agent reports that back. Returns a hint to go with the refusal. */
export function countRefusal(
  log: Log,
  call: Pick<Call, "tool" | "name" | "input" | "gui">,
  reason: string,
  subagent: string | undefined,
): Hint | undefined {
  if (log.paused) return undefined;
  const step = stepOf(
    { ...call, ok: false, cancelled: true, output: withoutOpening(reason), at: log.now, subagent },
    log.config,
  );
  const [verdict] = log.append([{ type: "refused-call", step }]);
  return verdict && recordVerdicts(log, [verdict], subagent, false)[0]?.hint;
}

function recordVerdicts(log: Log, verdicts: Verdict[], subagent: string | undefined, mute: boolean): Verdict[] {
  const evidence = verdicts.find(({ stop }) => stop)?.stop;
  const stopped = Boolean(log.session.stop ?? log.session.stoppedByUser);
  if (evidence && !log.session.stoppedByUser && !ownStop(log.session, subagent)) openStop(log, evidence, subagent);
  if (evidence ?? stopped) return verdicts.map(({ level }) => ({ level }));
  log.append(verdicts.flatMap(({ hint }) => (hint ? [{ type: "hint", hint, subagent, injected: !mute }] : [])));
  return verdicts;
}

/** What a person writes to an agent closes its stop, and those of the actions that it named. */
export function takePrompt(log: Log, text: string): void {
  if (log.home) announceProject(log.home);
  const stop = log.session.stop ?? log.session.stoppedByUser;
  log.append([{ type: "prompt", text: excerpt(text, PROMPT_LENGTH) }]);
  if (log.home) liftNamedStops(log.home, log.session.names, stop);
}

/** With `strict`: the hint for an agent that ends its turn with these words and a failure unreported. */
export function sendTurnBack(log: Log, words: string | undefined, subagent: string | undefined): Hint | undefined {
  const { histories, stop, stoppedByUser } = log.session;
  const history = histories.find((kept) => kept.subagent === subagent)?.history;
  const hint = history && !stop && !stoppedByUser ? sendBack(history, words, log.config) : undefined;
  if (!hint || log.paused) return undefined;
  log.append([{ type: "hint", hint, subagent, injected: true }]);
  return hint;
}

function takeTraceCall(log: Log, { call, subagent, usage }: Extract<TraceEvent, { type: "call" }>): Partial<Verdict> {
  admitRun(log);
  countSpending(log, { calls: [call], usage, subagent, until: call.at });
  const [verdict] = countCalls(log, [call], subagent);
  // There is room for one hint, so that of the budget waits for the next call.
  const hint = checkLimits(log, subagent, verdict?.hint !== undefined, call.at);
  return { ...verdict, hint: verdict?.hint ?? hint };
}

/** Takes a line of the neutral trace format. */
export function takeTraceEvent(log: Log, event: TraceEvent): Partial<Verdict> {
  if (event.type === "call") return takeTraceCall(log, event);
  countSpending(log, { usage: event.usage });
  // What a subagent is told comes from its parent, not from the user, and its end is not that of the turn.
  const isMain = event.subagent === undefined;
  if (event.type === "prompt") {
    if (isMain) takePrompt(log, event.text ?? "");
    return { hint: checkLimits(log, event.subagent) };
  }
  const hint = sendTurnBack(log, event.text, event.subagent);
  if (!hint && isMain) closeTurn(log, event.sentBack);
  return { hint };
}
