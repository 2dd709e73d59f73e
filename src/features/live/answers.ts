import type { Happening } from "../../agents/adapter";
import type { HandedAnswer } from "../../brake/answers";
import type { ClosedStop } from "../../brake/entry";
import { readAnswer } from "../../store/sessions/answers";
import type { Log } from "../../store/sessions/log";
import type { SessionLog } from "../../store/sessions/session-log";
import { newId } from "../../system/files";
import { agentProcess, hasExited } from "../../system/processes/processes";
import type { LiveLog } from "./effects";

/** A held hook takes its answer at once, so a subagent that has not done so by now is gone. */
const ORPHANED_MS = 5000;

export interface Answer {
  stop: ClosedStop;
  /** As the user typed it. */
  text: string;
}

function isFor(stop: ClosedStop, subagent: string | undefined): boolean {
  if (stop.subagent === subagent) return true;
  return subagent === undefined && (stop.turnEnded === true || Date.now() - stop.closedAt > ORPHANED_MS);
}

/** Takes the answers that wait for this agent or subagent. Of several hooks that ask at once, one gets each. */
export function offerAnswers(log: SessionLog, subagent: string | undefined, batch?: string): Answer[] {
  const unsent = log.session.handed?.filter(({ delivered, hook }) => !delivered && hasExited(hook)) ?? [];
  log.append(unsent.map(({ stop }) => ({ type: "recall", answer: stop.entry })));
  const due = log.session.undelivered.filter((stop) => isFor(stop, subagent));
  return due.flatMap((stop) => {
    const [id, answer, text] = [newId(), stop.entry, readAnswer(log.home, stop.entry)];
    // Another run of the same job may have heard it.
    if (text === undefined) log.append([{ type: "heard", answer }]);
    else log.append([{ type: "offer", id, answer, hook: agentProcess(process.pid), subagent, batch }]);
    return text !== undefined && log.session.handed?.some(({ offer }) => offer === id) ? [{ stop, text }] : [];
  });
}

/** The reply that holds these answers has been printed. */
export function noteDelivered(log: SessionLog, answers: Answer[]): void {
  log.append(answers.map(({ stop }) => ({ type: "deliver", answer: stop.entry })));
}

/** Takes the answers for good, for a script or a person, whose model we cannot see. */
export function takeAnswers(log: LiveLog, subagent: string | undefined): string[] {
  const answers = offerAnswers(log, subagent);
  noteDelivered(log, answers);
  log.append(answers.map(({ stop }) => ({ type: "heard", answer: stop.entry })));
  return answers.map(({ text }) => text);
}

function showsResponse(log: Log, event: Happening, { subagent, batch, tokens }: HandedAnswer): boolean {
  if (event.type === "batch")
    return event.subagent === subagent && event.calls.some((call) => call.batch === undefined || call.batch !== batch);
  // A hook that could send the agent back to work runs only after a response. Others also run after a failed request.
  return event.type === "turn-end" && (event.can.reachModel === true || log.session.spend.session.tokens > tokens);
}

/** Spends the answers to which, by this event, a model has responded. */
export function noteHeard(log: Log, event: Happening): void {
  const heard = log.session.handed?.filter((answer) => answer.delivered && showsResponse(log, event, answer)) ?? [];
  log.append(heard.map(({ stop }) => ({ type: "heard", answer: stop.entry })));
}
