import type { CheckName } from "../check-meanings";
import { firstThatApplies, type NamedChecks } from "../checks";
import type { Failure } from "../classify/outcome/failure";
import type { Step } from "../classify/step";
import { errorSetHash, type Streak } from "./streak";

const PROGRESS: NamedChecks<{ before: Streak["failure"]; now: Failure; sameCall: boolean }> = {
  "more-passed": ({ before, now, sameCall }) => sameCall && (now.passedCount ?? 0) > (before.passedCount ?? Infinity),
  "fewer-failed": ({ before, now }) => before.failedCount !== undefined && (now.failedCount ?? 1) < before.failedCount,
  // An edit can change the failing line's number or its code. If both changed, the failure is at another place.
  "fails-elsewhere": ({ before: { tracebackHashes }, now }) => {
    const [file, line, code] =
      (tracebackHashes && now.tracebackHashes?.map((part, i) => part !== tracebackHashes[i])) ?? [];
    return file === true || (line && code);
  },
  "an-error-went-away": ({ before, now }) =>
    before.errorLineHashes?.some((hash) => !now.errorLineHashes?.includes(hash)),
};

/** Names the check that shows progress since the action's last failure, although its main error is the same. */
export function progressIn(
  { failure: before, attempts, errorSetHashes }: Streak,
  step: Step,
  now: Failure,
): CheckName | undefined {
  const last = attempts.at(-1);
  if (last?.actionHash !== step.actionHash || before.outputHash === now.outputHash) return undefined;
  if (step.bisects) return "bisect-step";
  if (errorSetHashes.includes(errorSetHash(now))) return undefined;
  return firstThatApplies(PROGRESS, { before, now, sameCall: last.callHash === step.callHash });
}
