import type { StopStatus } from "../status/status";
import type { Remedy } from "../../store/sessions/remedies";
import { quote } from "../../text/quote";
import { printable } from "../../text/excerpt";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { resumeLine } from "./resume-command";

// What the user is told when they have acted, in the command and in the editor.

function answeredNotice({ session, job, ended, turnEnded }: StopStatus): string {
  if (!session) return t("Answered. The agent gets it from its next brake check.");
  if (job) return t("Answered. The job's next run gets it.");
  if (ended) return t("Answered. That session has ended, and gets your answer when you resume it.");
  return turnEnded ? t("Answered. The agent's turn has ended: it gets this with your next message.") : t("Answered.");
}

function stoppedNotice({ job, ended }: StopStatus): string {
  if (job) return t("The job is parked. One run a day is let through.");
  return ended ? t("That session has already ended.") : t("The agent is stopped.");
}

export function continuedNotice({ job, ended, turnEnded }: StopStatus): string {
  if (job) return t("The job's next run may go ahead.");
  if (ended) return t("The stop is closed. That session has ended, and may go on when you resume it.");
  return turnEnded
    ? t("The stop is closed, but the agent's turn had ended. Send it a message to go on.")
    : t("The agent may go on.");
}

/** What a decision has done, and for a session that has ended, how to resume it. */
export function outcomeText(stop: StopStatus, how: "answer" | "continue" | "halt"): string {
  const notice = { answer: answeredNotice, continue: continuedNotice, halt: stoppedNotice }[how](stop);
  const resuming = how === "halt" ? undefined : resumeLine(stop);
  return resuming === undefined
    ? notice
    : `${notice}\n${t("To resume it, run: {command}", { command: printable(resuming) })}`;
}

export function rememberedText({ error, text }: Remedy, answer: string): string {
  const notice = t("Remembered. Any agent that meets {error} in this project gets your answer at once.", {
    error: quote(error),
  });
  return sentences(notice, text !== answer.trim() && t("What looked like a secret was left out of it."));
}

export function pauseEffect(): string {
  return t("A pause clears the sessions' counts and lets held agents go on.");
}
