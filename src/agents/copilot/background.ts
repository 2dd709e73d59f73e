import type { Call } from "../../brake/call";
import { asString, valueAt } from "../../system/json";
import { latestRecords } from "./recent";
import { cliCommandOutcome, cliResultIn, shellStillRunning } from "./results";
import { describeCall, readsShell } from "./tools";

// Copilot CLI leaves a slow command running. Its result comes with a later look at its shell, which the model may
// take, or Copilot CLI itself, or both. All looks at one run share a batch, and so count once.

/** The run of which a look at this shell has given this text. */
export function runInShell(shell: unknown, text: string, transcript: string | undefined): Call | undefined {
  const unfinished = new Set<unknown>();
  for (const { type, data } of latestRecords(transcript)) {
    if (shell !== undefined && shellStillRunning(cliResultIn(data)) === shell) unfinished.add(data.toolCallId);
    if (type !== "tool.execution_start" || !unfinished.has(data.toolCallId) || readsShell(data.toolName)) continue;
    // Under the name that hooks know the tool by, so that it equals a run that was waited for.
    const command = describeCall("Bash", data.arguments);
    return { ...command, ...cliCommandOutcome(text), at: Date.now(), batch: asString(data.toolCallId) };
  }
  return undefined;
}

/** The looks that Copilot CLI has taken by itself since the model's last call. They belong to no turn, and run no hook. */
export function runsReadUnasked(transcript: string | undefined, subagent: string | undefined): Call[] {
  const results = new Map<unknown, string>();
  const runs: Call[] = [];
  for (const { type, data, subagent: whose } of latestRecords(transcript)) {
    if (whose !== subagent) continue;
    if (type === "user.message" || (type === "tool.execution_complete" && data.turnId !== undefined)) break;
    if (type === "tool.execution_complete") results.set(data.toolCallId, cliResultIn(data));
    const text = type === "tool.execution_start" && readsShell(data.toolName) && results.get(data.toolCallId);
    const run = text && runInShell(valueAt(data, "arguments", "shellId"), text, transcript);
    if (run) runs.unshift(run);
  }
  return runs;
}
