import type { CheckName } from "../check-meanings";
import type { Step } from "../classify/step";
import type { Seen } from "./recent";
import type { Streak } from "./streak";

interface Repeat {
  step: Step;
  repeat: Seen;
}

/**
 * Some repeats are often deliberate, so they get a higher `cycle` limit. Returns the first such check that applies,
 * with the factor for the limit.
 */
export function limitFactorFor(
  { step, repeat }: Repeat,
  limits: { cycle: number; pollLimit: number },
): { check?: CheckName; factor: number } {
  const polls = Math.max(1, limits.pollLimit / limits.cycle);
  const checks: [check: CheckName, applies: unknown, times: number][] = [
    ["watching-slowly", step.pace && repeat.slow, 2 * polls],
    ["watching", step.pace, polls],
    ["proving-a-fix", repeat.proves, 8],
    ["asking-slowly", repeat.slow, 7],
    ["rerunning-a-check", step.passes, Math.max(4, 12 / limits.cycle)],
    ["effect-adds-up", step.cumulative, 4],
    ["only-numbers-change", repeat.numbersChange, 2.5],
    ["making-sure-of-a-no", step.negativeAnswer, 2],
  ];
  const [check, , factor = 1] = checks.find(([, applies]) => applies) ?? [];
  return { check, factor };
}

/** Whether nearly every attempt came after an edit to a further file. A change that spans files fails until it is whole. */
export function isSpreading({ attempts, mixed }: Streak): boolean {
  const files = new Set(attempts.map(({ editedFiles }) => editedFiles));
  return !mixed && files.size >= Math.max(4, attempts.length - 1);
}

/** Whether the agent's edits keep changing the other errors while the main one stays. It is then still learning. */
export function isExperimenting({ errorSetHashes, attempts }: Streak): boolean {
  return errorSetHashes.length >= 3 && new Set(attempts.map(({ edits }) => edits)).size >= 3;
}
