import { timesText } from "../../text/counted";
import { inEnglish } from "../../text/l10n";
import { quote } from "../../text/quote";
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

export function failuresText({ action, error, count, mixed }: Streak): string {
  if (mixed) return `${count} attempts have failed with ${quote(error)}; the last was ${quote(action)}`;
  return `${quote(action)} has failed ${inEnglish(() => timesText(count))} with ${quote(error)}`;
}

export function ladderHint(streak: Streak, level: Level): Hint {
  const { action, count } = streak;
  const text = `[Agent Brake L${level}] ${failuresText(streak)}. ${adviceFor(streak, level)}`;
  return { rule: "ladder", level, action, count, text };
}
