import type { Powers, Reply } from "../../agents/adapter";

// What to reply follows from what the event can do and what has been decided. Nothing here reads or writes.

/** As much of an event as decides the form of its reply. */
export interface Occasion {
  can: Powers;
  background?: boolean | undefined;
  chosenBeforeAnswer?: boolean | undefined;
}

/** A stop that is still open after any waiting, in words for each of its readers. */
export interface StopWords {
  forModel: string;
  forPerson: string;
  isOldNews?: boolean;
}

export interface Situation {
  /** Why the call must not run, apart from any stop. */
  objection?: string | undefined;
  stop?: StopWords | undefined;
}

/** What goes to the model with this reply. */
export interface Told {
  texts: string[];
  /** One of the texts is an answer of the user's. */
  hasAnswer: boolean;
}

/** An event that can do none of these leaves an open stop to a later event. */
export function actsOnStop({ hold, endTurn, refuse }: Powers): boolean {
  return Boolean(hold) || Boolean(endTurn) || Boolean(refuse);
}

/** Whether the model will read what else we have to say. A stopped agent is told of its stop alone. */
export function reachesModel({ can, background }: Occasion, { objection, stop }: Situation): boolean {
  if (background || (stop && actsOnStop(can))) return false;
  return Boolean(can.reachModel) || objection !== undefined;
}

function joined(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}

function stopping(can: Powers, stop: StopWords, objection: string | undefined): Reply {
  const reply: Reply = { notice: stop.forPerson };
  if (stop.isOldNews) reply.isOldNews = true;
  if (can.endTurn) reply.endTurn = stop.forModel;
  if (can.refuse) reply.refuse = joined(objection, stop.forModel);
  if (!can.endTurn && !can.refuse) reply.context = stop.forModel;
  return reply;
}

/** `farewell` is for the person, when a session ends that was stopped. */
export function compose(
  { can, chosenBeforeAnswer }: Occasion,
  { objection, stop, texts, hasAnswer, farewell }: Situation & Told & { farewell?: string | undefined },
): Reply {
  if (stop && actsOnStop(can)) return stopping(can, stop, objection);
  // With a refusal, some agents pass on its reason alone, so the reason carries the other texts.
  if (objection !== undefined || (hasAnswer && chosenBeforeAnswer)) return { refuse: joined(objection, ...texts) };
  if (texts.length > 0) return { context: joined(...texts) };
  return farewell ? { notice: farewell } : {};
}
