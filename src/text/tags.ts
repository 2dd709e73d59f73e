// Our messages come back to us, in transcripts and in the output of commands. We know them by these marks alone, so
// their words are free to change.

/** Every message to a model opens with `[Agent Brake]`, or with a level in it, as in `[Agent Brake L2]`. */
const OPENING = /^\[Agent Brake[^\]]*\] /;
/** Serves as the tag of its line, which ends with the user's own words. */
export const ANSWER_LABEL = "The user answered: ";
const TAG = /\[brake:([a-z]+)(?: ([a-z-]+))?\]/g;

/**
 * `stop` is on a message that ends a turn, with the stop's reason, and on the refusal of a named action. The others are
 * on the remaining lines of `brake check`, `record` and `reset`.
 */
type TagKind = "stop" | "go" | "reset" | "note";

export function tag(kind: TagKind, reason?: string): string {
  return `[brake:${kind}${reason ? ` ${reason}` : ""}]`;
}

/** The last tag of a line, since what it quotes comes before ours. */
function lastTag(line: string): (string | undefined)[] {
  return [...line.matchAll(TAG)].at(-1)?.slice(1) ?? [];
}

/** What a line of a command's output is, if it is ours. */
export function tagKindOf(line: string): string | undefined {
  if (line.startsWith(ANSWER_LABEL)) return "note";
  return lastTag(line)[0];
}

export interface ToldStop {
  line: string;
  reason: string;
  /** A stop's message quotes the action and then the error. */
  error: string | undefined;
}

/** The stop that a text tells a model of, if it does. */
export function stopToldIn(text: string): ToldStop | undefined {
  const line = /\[Agent Brake\] .*/.exec(text)?.[0] ?? "";
  const reason = lastTag(line)[1];
  return reason === undefined ? undefined : { line, reason, error: /“[^”]*”[^“]*“([^”]*)”/.exec(line)?.[1] };
}

export function isOurMessage(text: string): boolean {
  return OPENING.test(text);
}

export function withoutOpening(message: string): string {
  return message.replace(OPENING, "");
}
