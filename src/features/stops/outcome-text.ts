import type { StopStatus } from "../status/status";

// What the user is told when they have acted, in the command and in the editor.

export function continuedNotice({ job, turnEnded }: StopStatus): string {
  if (job) return "The job's next run may go ahead.";
  return turnEnded
    ? "The stop is closed, but the agent's turn had ended. Send it a message to go on."
    : "The agent may go on.";
}

export const PAUSE_EFFECT = "A pause clears the sessions' counts and lets held agents go on.";
