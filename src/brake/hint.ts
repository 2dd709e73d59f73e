import { ADVICE, type Level } from "./ladder";
import type { Streak } from "./streak";
import type { Hint } from "./verdict";

const AFTER_EDIT = "Your last change did not move the error, so reread the error before changing more. Tell the user.";

export function ladderHint({ action, error, count, attempts }: Streak, level: Level): Hint {
  const edited = attempts.at(-1)?.edits !== attempts.at(-2)?.edits;
  const advice = level === 1 && edited ? AFTER_EDIT : ADVICE[level];
  const text = `[Agent Brake L${level}] ${quote(action)} has failed ${count} times with ${quote(error)}. ${advice}`;
  return { rule: "ladder", level, action, count, text };
}

/** Marks an agent's text as a quotation, and keeps it from closing a tag that the host wraps our words in. */
export function quote(text: string): string {
  return `“${text.replace(/[“”]/g, '"').replace(/<(?=\/?[a-z][\w:-]*[\s>])/gi, "‹")}”`;
}
