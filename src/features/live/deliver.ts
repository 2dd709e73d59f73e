import type { ClosedStop } from "../../brake/session";
import { takeAnswer } from "../../store/sessions/answers";
import type { SessionLog } from "../../store/sessions/session-log";
import { answerText } from "../status/stop-text";

/** A held hook takes its answer at once, so a subagent that has not done so by now is gone. */
const ORPHANED_MS = 5000;

function isFor(stop: ClosedStop, subagent: string | undefined): boolean {
  if (stop.subagent === subagent) return true;
  return subagent === undefined && (stop.turnEnded === true || Date.now() - stop.closedAt > ORPHANED_MS);
}

/** Takes the answers that wait for this agent or subagent. Each is given out once, whoever else asks. */
export function takeAnswers(log: SessionLog, subagent: string | undefined): { answer: string; text: string }[] {
  const due = log.session.undelivered.filter((stop) => isFor(stop, subagent));
  const taken = due.flatMap((stop) => {
    const answer = takeAnswer(log.home, stop.entry);
    return answer === undefined ? [] : [{ answer, text: answerText(stop, answer) }];
  });
  try {
    log.append(due.map((stop) => ({ type: "deliver", answer: stop.entry })));
  } catch (error) {
    // The answers are in our hands alone by now, and a full disk must not lose them.
    if (taken.length === 0) throw error;
  }
  return taken;
}
