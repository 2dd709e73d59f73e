import { quote } from "../../text/quote";
import type { Policy } from "../policy";
import type { Step } from "../classify/step";
import type { Hint } from "../verdict";

/** One tool's failures since its last success, and its last hint. Each is given as the number of its batch. */
export interface ToolRun {
  tool: string;
  failed: number[];
  hinted?: number;
}

/** The part of an agent's history in which its tools are counted. */
export interface ToolCounts {
  calls: number;
  tools: ToolRun[];
  /** How many calls shared a batch with the call before. `calls` less this is the number of the current batch. */
  parallelCalls?: number;
  toolBatch?: string | undefined;
}

/**
 * Counts a call for its tool, whatever the arguments. Returns a hint if the tool keeps failing, at most one per batch.
 */
export function toolAdvice(counts: ToolCounts, step: Step, policy: Policy): Hint | undefined {
  if (step.batch !== undefined && step.batch === counts.toolBatch)
    counts.parallelCalls = (counts.parallelCalls ?? 0) + 1;
  counts.toolBatch = step.batch;
  const now = counts.calls - (counts.parallelCalls ?? 0);

  const runs = counts.tools;
  const index = runs.findIndex(({ tool }) => tool === step.tool);
  const [run = { tool: step.tool, failed: [] }] = index < 0 ? [] : runs.splice(index, 1);
  runs.push(run);
  runs.splice(0, runs.length - policy.maxEvents);
  const recent = step.failure ? [...run.failed, now].filter((failed) => now - failed < policy.advisoryWindow) : [];
  run.failed = recent.slice(-Math.max(policy.maxEvents, policy.advisoryFailures));

  const cool = run.hinted === undefined || now - run.hinted >= policy.advisoryCooldown;
  if (!cool || run.failed.length < policy.advisoryFailures || runs.some(({ hinted }) => hinted === now))
    return undefined;
  run.hinted = now;
  return toolHint(run, step);
}

function toolHint({ tool, failed }: ToolRun, step: Step): Hint {
  const text =
    `[Agent Brake] The tool ${quote(tool)} has failed ${failed.length} times in a row, last with ` +
    `${quote(step.failure?.error ?? "")}. Find the cause, or change your approach. This is only an observation.`;
  return { rule: "tool-failures", level: 1, action: step.action, count: failed.length, text };
}
