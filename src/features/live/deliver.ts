import type { AgentEvent } from "../../agents/adapter";
import type { ClosedStop } from "../../brake/session";
import { takeAnswer } from "../../store/sessions/answers";
import type { SessionLog } from "../../store/sessions/session-log";
import { sessionContext } from "../instructions/instructions";
import { answerText, continuedText, resumedText } from "../status/stop-text";
import { actsOnStop, type Told } from "./compose";
import type { Recorded } from "./record";
import type { Vetted } from "./vet";
import type { Waited } from "./wait";

// Text for the model goes into the reply, or is kept in the log for a later event that reaches the model.

/** What an event gives us to tell the model. */
export interface Notes {
  /** Our instructions are due. They are written when they are delivered, so the log never holds the user's own. */
  instructions: boolean;
  texts: string[];
}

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

export function notesFor(event: AgentEvent, { hints, resumedFrom }: Recorded, vetted: Vetted, waited: Waited): Notes {
  // If a stop stands again, the user's message has ended nothing.
  const goingOn = waited.stop ? [] : [resumedFrom && resumedText(resumedFrom)];
  const texts = [...goingOn, ...hints.map(({ text }) => text), ...waited.continued.map(continuedText)];
  // A warning is about a call that runs, or about a refusal that the model reads.
  if (!waited.stop || !actsOnStop(event.can)) texts.push(vetted.warning);
  return {
    instructions: event.type === "start" || event.uninstructed === true,
    texts: texts.flatMap((text) => text ?? []),
  };
}

export function keep(log: SessionLog, { instructions, texts }: Notes): Told {
  if (instructions && !log.session.owesInstructions) log.append([{ type: "postpone", instructions }]);
  log.append(texts.map((text) => ({ type: "postpone", text })));
  return { texts: [], hasAnswer: false };
}

/** Gathers the event's notes, what was kept earlier, and the user's answers. */
export function deliver(log: SessionLog, event: AgentEvent, notes: Notes, { stop }: Waited): Told {
  // At a turn's end any text sends the agent back to work, which an old note does not call for.
  const takesKept = event.type !== "turn-end";
  const kept = takesKept ? log.session.postponed : undefined;
  const owed = takesKept && event.subagent === undefined && log.session.owesInstructions === true;
  const { ownTexts, standing } = event.type === "start" ? event : {};
  const instructions = notes.instructions || owed ? sessionContext(log.home, log, ownTexts, standing) : undefined;
  if (kept) log.append([{ type: "postpone", said: kept }]);
  if (owed) log.append([{ type: "postpone", instructions: false }]);
  // A session that starts may never ask the model, and an agent that is still stopped could not act on an answer.
  const answers = stop || event.type === "start" ? [] : takeAnswers(log, event.subagent).map(({ text }) => text);
  const texts = [instructions, kept, ...notes.texts, ...answers].flatMap((text) => text ?? []);
  return { texts, hasAnswer: answers.length > 0 };
}
