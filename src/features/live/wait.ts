import type { AgentEvent } from "../../agents/adapter";
import type { OpenStop, Stop } from "../../brake/entry";
import { findStop, openStops, ownStop, type Session } from "../../brake/session";
import type { Evidence } from "../../brake/verdict";
import { brakeCommand } from "../../store/installation/brake-command";
import { isAlerted } from "../../store/presence/sent-alerts";
import { isWatched } from "../../store/presence/watchers";
import { isOwned } from "../../store/presence/runs";
import type { SessionLog } from "../../store/sessions/session-log";
import { requireWritable } from "../../store/sessions/writable";
import { excerpt } from "../../text/excerpt";
import { isAllowed } from "../gate/guard";
import {
  endedNotice,
  heldText,
  NOT_ALLOWED,
  stoppedByUserText,
  stoppedText,
  wayOn,
  wayOnInChat,
} from "../status/stop-text";
import { actsOnStop, type StopWords } from "./compose";
import { endsByItself, hold, stands } from "./hold";
import { checkLimits, isOverBudget } from "./limits";
import { openStop } from "./verdicts";

// The only stage that holds an agent, and the only one that decides whether a stop applies to an event.

export interface Waited {
  /** The stop that still stands. */
  stop?: StopWords | undefined;
  /** The call needed the user's permission, and did not get it. */
  objection?: string | undefined;
  /** The stops at which the user chose Continue while this event waited. */
  continued: Stop[];
  /** The agent no longer listens to this hook. */
  abandoned: boolean;
}

function isFinishing(event: AgentEvent): boolean {
  return event.type === "turn-end" && !event.sentBack;
}

/** While any stop is open, all the agents of a session wait, each for its own stop first. */
function stopFor(log: SessionLog, event: AgentEvent): OpenStop | undefined {
  const { session } = log;
  // Work in the background is ended only by a spent budget, which may lie behind a stop of another kind.
  if (event.background) return session.stop && isOverBudget(log) ? session.stop : undefined;
  // To ask the user is a way out of any stop but a budget's.
  if (event.type === "before-call" && event.asksUser) return openStops(session).find(({ budget }) => budget);
  // An agent that is finishing anyway has no need to wait for another's stop.
  return ownStop(session, event.subagent) ?? (isFinishing(event) ? undefined : session.stop);
}

function holds({ origin }: Session, event: AgentEvent, stop: Stop): boolean {
  // Nobody sits at a job, so a window that was left open must not stall it.
  if (!event.can.hold || origin?.job !== undefined) return false;
  return !(stop.budget && isFinishing(event));
}

/** An agent whose turn we end exits as if all were well, and its script goes on. So it waits for `brake run` instead. */
function waitsForRun({ home, session: { origin } }: SessionLog, event: AgentEvent): boolean {
  if (event.type === "start" || event.type === "end" || isFinishing(event) || !isOwned(home, origin)) return false;
  return event.can.hold === true || !origin?.run?.waits;
}

/** Each refusal costs another request, and so does each turn that a goal starts without a hook. */
function goesOnRegardless({ refusedAtStop, endsAtStop = 0 }: Session, event: AgentEvent): boolean {
  return event.type === "turn-end" ? endsAtStop > 1 : !event.can.endTurn && refusedAtStop === true;
}

/** Holds the agent at one stop, as far as this event can. Returns false if the agent went away meanwhile. */
async function waitAt(log: SessionLog, event: AgentEvent, stop: OpenStop): Promise<boolean> {
  const tell = (): void => event.onHeld?.(heldText(stop, brakeCommand(log.home)));
  if (waitsForRun(log, event)) return hold(log, stop.id, "while owned", event.holdUntil);
  if (findStop(log.session, stop.id) && holds(log.session, event, stop)) {
    if (!stop.turnEnded && (isWatched(log.home) || isAlerted(log.home, stop) || endsByItself(log, stop))) tell();
    if (!(await hold(log, stop.id, "while watched", event.holdUntil))) return false;
  }
  const ignoresIt = event.can.lastResort && goesOnRegardless(log.session, event);
  if (!ignoresIt || !stands(log.session, stop.id) || event.interrupt?.()) return true;
  if (!log.session.stoppedByUser) tell();
  return hold(log, stop.id, "until lifted", event.holdUntil);
}

function wordsFor(log: SessionLog, event: AgentEvent, stop: Stop): StopWords {
  if (stop === log.session.stoppedByUser)
    return { forModel: stoppedByUserText(stop), forPerson: `${endedNotice(stop, true)} Send it a message to go on.` };
  const way = event.hasSlashCommand ? wayOnInChat(stop, log.session.origin) : wayOn(stop, brakeCommand(log.home));
  return {
    forModel: stoppedText(stop),
    forPerson: `${endedNotice(stop, false)} ${way}`,
    isOldNews: stop.parked !== undefined,
  };
}

/** Notes in the log that the agent is being told of this stop, and is no longer held for it. */
function noteEnforced(log: SessionLog, event: AgentEvent, stop: OpenStop): void {
  // On a full disk no answer could be recorded, so the stop could never be closed.
  requireWritable(log.home);
  const byUser = stop === log.session.stoppedByUser;
  // Another agent of the session may still be held for its own stop.
  const hasWaited = Boolean(event.can.hold) || stop.subagent === event.subagent;
  if (!byUser && !stop.turnEnded && hasWaited) log.append([{ type: "release", stop: stop.id }]);
  if (event.type === "before-call")
    log.append([
      { type: "refuse", rule: byUser ? "halt" : "stop", action: excerpt(event.call.input || event.call.name) },
    ]);
}

/**
 * No hook can hold at a prompt. Refusing it would drop each task of a script's queue in turn, so a run that nobody types
 * to is let on to its first call, and waits there for its plan's reset.
 */
function waitsAtFirstCall(log: SessionLog, event: AgentEvent): boolean {
  const { stop, origin } = log.session;
  if (event.type !== "prompt" || !event.onHeld || origin?.job !== undefined) return false;
  if (origin?.run && !origin.run.waits) return false;
  return stop !== undefined && endsByItself(log, stop);
}

/** `question` is for a stop that asks the user about the event's call. */
export async function waitForUser(log: SessionLog, event: AgentEvent, question: Evidence | undefined): Promise<Waited> {
  if (waitsAtFirstCall(log, event)) return { continued: [], abandoned: false };
  const passed: Stop[] = [];
  let unasked = question;
  let listening = true;
  let stop: OpenStop | undefined;
  for (;;) {
    // An agent has one stop at a time, so the question comes after any other.
    if (unasked && !ownStop(log.session, event.subagent)) {
      openStop(log, unasked, event.subagent);
      unasked = undefined;
    }
    const waiting = log.session.stoppedByUser ?? stopFor(log, event);
    if (!waiting) break;
    listening = await waitAt(log, event, waiting);
    stop = findStop(log.session, waiting.id);
    if (stands(log.session, waiting.id) || !listening) break;
    passed.push(waiting);
    // No limit was checked while that stop was open.
    checkLimits(log, event.subagent, false);
    // An agent whose own stop has closed takes its answer at once, whatever the other agents wait for.
    if (waiting.subagent === event.subagent && !unasked && !log.session.stop?.budget) break;
  }

  const standing = log.session.stoppedByUser ?? stop;
  if (standing && listening && actsOnStop(event.can)) noteEnforced(log, event, standing);
  const wasContinued = ({ id }: Stop): boolean =>
    log.session.closed.some((it) => it.id === id && it.how === "continue");
  const refusedAnyway = standing !== undefined && actsOnStop(event.can);
  return {
    stop: standing && wordsFor(log, event, standing),
    objection: question && !refusedAnyway && !isAllowed(log, question.key) ? NOT_ALLOWED : undefined,
    continued: passed.filter(wasContinued),
    abandoned: !listening || (passed.length > 0 && event.abandoned?.() === true),
  };
}
