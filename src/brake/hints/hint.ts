import { ADVICE, type Level } from "./ladder";
import type { Streak } from "../streaks/streak";
import type { Hint } from "../verdict";

const AFTER_EDIT = "Your last change did not move the error, so reread the error before changing more. Tell the user.";
const GRINDING = "You are grinding: these are small tweaks of one idea.";

function adviceFor({ attempts }: Streak, level: Level): string {
  const [before, latest] = attempts.slice(-2);
  if (level !== 1 || !before || !latest) return ADVICE[level];
  if (latest.edits !== before.edits) return AFTER_EDIT;
  return latest.tweaks > 1 && latest.callHash !== before.callHash ? `${GRINDING} ${ADVICE[1]}` : ADVICE[1];
}

export function ladderHint(streak: Streak, level: Level): Hint {
  const { action, error, count } = streak;
  const times = count === 1 ? "once" : `${count} times`;
  const text = `[Agent Brake L${level}] ${quote(action)} has failed ${times} with ${quote(error)}. ${adviceFor(streak, level)}`;
  return { rule: "ladder", level, action, count, text };
}

/** Marks an agent's text as a quotation, and keeps it from closing a tag that the host wraps our words in. */
export function quote(text: string): string {
  return `“${text.replace(/[“”]/g, '"').replace(/<(?=\/?[a-z][\w:-]*[\s>])/gi, "‹")}”`;
}
