import { quote } from "../../text/quote";
import type { Policy } from "../policy";
import type { Step } from "../classify/step";
import type { Hint } from "../verdict";

/** One tool's failures since its last success, and its last hint, each as the number of a call. */
export interface ToolRun {
  tool: string;
  failed: number[];
  hinted?: number;
  batch?: string | undefined;
}

/** Counts a step for its tool, whatever the arguments. Returns the run if it calls for a hint. */
export function countForTool(runs: ToolRun[], step: Step, now: number, policy: Policy): ToolRun | undefined {
  const index = runs.findIndex(({ tool }) => tool === step.tool);
  const [run = { tool: step.tool, failed: [] }] = index < 0 ? [] : runs.splice(index, 1);
  runs.push(run);
  runs.splice(0, runs.length - policy.maxEvents);
  if (step.failure && step.batch !== undefined && step.batch === run.batch) return undefined;
  run.batch = step.failure && step.batch;
  run.failed = step.failure ? [...run.failed, now].filter((call) => now - call < policy.advisoryWindow) : [];
  const cool = run.hinted === undefined || now - run.hinted >= policy.advisoryCooldown;
  return cool && run.failed.length >= policy.advisoryFailures ? run : undefined;
}

export function toolHint({ tool, failed }: ToolRun, step: Step): Hint {
  const text =
    `[Agent Brake] The tool ${quote(tool)} has failed ${failed.length} times in a row, last with ` +
    `${quote(step.failure?.error ?? "")}. Find the cause, or change your approach.`;
  return { rule: "tool-failures", level: 1, action: step.action, count: failed.length, text };
}
