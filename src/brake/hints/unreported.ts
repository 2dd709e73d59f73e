import { failuresText } from "./hint";
import { reportsFailure } from "../classify/reports-failure";
import { presetOf } from "../presets";
import { levelOf } from "./ladder";
import type { Policy } from "../policy";
import type { Streak } from "../streaks/streak";
import type { AgentHistory } from "../streaks/history";
import type { Hint } from "../verdict";

function reportHint(streak: Streak, policy: Policy, demand: string): Hint {
  const { action, count } = streak;
  const text = `[Agent Brake] ${failuresText(streak)}. It has not worked since. ${demand}`;
  return { rule: "unreported", level: levelOf(count, policy), action, count, text };
}

/** Whether the last two failures were tries at the same thing, rather than one mistake in unrelated calls. */
function wasPursued({ attempts }: Streak): boolean {
  const [before, latest = before] = attempts.slice(-2);
  return before?.actionHash === latest?.actionHash || before?.successes === latest?.successes;
}

/** Reminds the agent, once, to report a failure that it has moved on from without telling the user. */
export function remind({ streaks, calls, successfulRuns }: AgentHistory, policy: Policy): Hint | undefined {
  // Reads and edits may well be work on the failure, so it takes more of them to show that it was dropped.
  const isLeft = ({ attempts, lastCall }: Streak): boolean =>
    successfulRuns - (attempts.at(-1)?.successfulRuns ?? successfulRuns) >= policy.movedOnSteps ||
    calls - lastCall >= policy.forgetAfterCalls / 2;
  const left = streaks.find(
    (streak) =>
      streak.hinted > 0 && wasPursued(streak) && !streak.told && !streak.gotRound && !streak.reminded && isLeft(streak),
  );
  if (!left) return undefined;
  left.reminded = true;
  return reportHint(
    left,
    policy,
    "If you have moved on, report that failure to the user, and what you are doing instead.",
  );
}

export const SEND_BACK = "send-back";

/**
 * The hint that sends the agent back if its last message reports no open failure. `words` is that message, if known.
 */
export function sendBack(
  { streaks, sentBack }: AgentHistory,
  words: string | undefined,
  policy: Policy,
): Hint | undefined {
  if (!presetOf(policy).sendsBack || sentBack || reportsFailure(words ?? "")) return undefined;
  const open = streaks.findLast((streak) => !streak.told);
  const demand = `${words === undefined ? "Unless you just have, report" : "Report"} that failure to the user before you end your turn.`;
  return open && { ...reportHint(open, policy, demand), rule: SEND_BACK };
}

/** Marks every failure so far as reported, since the agent has ended its turn or was sent back to report them. */
export function endTurn(history: AgentHistory, sentBack: boolean): void {
  history.sentBack = sentBack;
  for (const streak of history.streaks) streak.told = true;
}
