import type { CheckName } from "./check-meanings";

/** Tests by name, in the order in which they are tried. `brake explain` prints the name of the one that applied. */
export type NamedChecks<Facts> = Partial<Record<CheckName, (facts: Facts) => unknown>>;

export function firstThatApplies<Facts>(checks: NamedChecks<Facts>, facts: Facts): CheckName | undefined {
  return (Object.keys(checks) as CheckName[]).find((name) => checks[name]?.(facts));
}

/** For each question about a call, the name of the check that applied. */
export type Applied = {
  [
    Question in
      | "outcome"
      | "error"
      | "signIn"
      | "notCounted"
      | "sameProblem"
      | "newProblem"
      | "progress"
      | "ends"
      | "moreRoom"
      | "nothingNew"
      | "turn"
      | "subagents"
  ]?: CheckName | undefined;
};
