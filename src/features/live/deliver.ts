import type { AgentEvent } from "../../agents/adapter";
import type { SessionLog } from "../../store/sessions/session-log";
import { sessionContext } from "../instructions/instructions";
import { answerText, continuedText, earlierAnswerText, resumedText } from "../status/stop-text";
import { offerAnswers, type Answer } from "./answers";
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

export interface Delivery extends Told {
  answers: Answer[];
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

export function keep(log: SessionLog, { instructions, texts }: Notes): Delivery {
  if (instructions && !log.session.owesInstructions) log.append([{ type: "postpone", instructions }]);
  log.append(texts.map((text) => ({ type: "postpone", text })));
  return { texts: [], hasAnswer: false, answers: [] };
}

/** A model that has lost our instructions, as when OpenCode restarts, has lost the user's answers with them. */
function earlierAnswers({ session }: SessionLog): string[] {
  const unspent = [...session.undelivered, ...(session.handed ?? []).map(({ stop }) => stop)];
  const spent = session.closed.filter(({ entry }) => !unspent.some((stop) => stop.entry === entry));
  return spent.flatMap((stop) => (stop.text ? [earlierAnswerText(stop, stop.text)] : []));
}

/** Gathers the event's notes, what was kept earlier, and the user's answers. */
export function deliver(log: SessionLog, event: AgentEvent, notes: Notes, { stop }: Waited): Delivery {
  // At a turn's end any text sends the agent back to work, which an old note does not call for.
  const takesKept = event.type !== "turn-end";
  const kept = takesKept ? log.session.postponed : undefined;
  const owed = takesKept && event.subagent === undefined && log.session.owesInstructions === true;
  const { ownTexts, standing } = event.type === "start" ? event : {};
  const instructions = notes.instructions || owed ? sessionContext(log.home, log, ownTexts, standing) : undefined;
  if (kept) log.append([{ type: "postpone", said: kept }]);
  if (owed) log.append([{ type: "postpone", instructions: false }]);
  // A session that starts may never ask the model, and an agent that is still stopped could not act on an answer.
  const batch = event.type === "batch" ? event.calls.at(-1)?.batch : undefined;
  const reminders = event.uninstructed || owed ? earlierAnswers(log) : [];
  const answers = stop || event.type === "start" ? [] : offerAnswers(log, event.subagent, batch);
  const answerTexts = answers.map((answer) => answerText(answer.stop, answer.text));
  const texts = [instructions, ...reminders, kept, ...notes.texts, ...answerTexts].flatMap((text) => text ?? []);
  return { texts, answers, hasAnswer: answers.length > 0 };
}
