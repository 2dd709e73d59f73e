import type { CheckName } from "../check-meanings";
import { markOf, withMarks } from "../classify/marks";
import type { Step } from "../classify/step";
import { addTo, type Tallies } from "./tallies";

/** What an agent has found since it began to wait. */
export interface Waits {
  /** The marks of its latest calls with their results. */
  seen: string;
  /** What those results say of the work. One that says "under way" outweighs the rest. */
  state?: "under-way" | "finished" | undefined;
}

const KEPT = 16;

/** Counts the waits since the last new result. A wait resets the other counts, so only this one sees an endless wait. */
export function noteWait(
  history: { tallies?: Tallies | undefined; waits?: Waits | undefined },
  step: Step,
): { tallies?: Tallies; check?: CheckName } {
  const tallies = (history.tallies ??= {});
  const isWait = step.pace === "waits";
  if (!isWait && !history.waits) return {};
  const { seen = "", state: known } = history.waits ?? {};
  const result = step.report?.mark ?? step.outputHash ?? step.failure?.outputHash;
  // An agent may wait for another length of time in each round.
  const mark = markOf(`${isWait ? step.actionHash : step.callHash} ${result ?? step.at}`);
  const isPause = isWait && step.report === undefined && step.outputHash === undefined;
  const isNew = !isPause && !step.onlyWaits && !seen.includes(mark);
  if (isNew) tallies.waiting = undefined;
  const state = isNew || known !== "under-way" ? (step.report?.state ?? (isNew ? undefined : known)) : known;
  const hasMovedOn = isNew && !isWait && step.effect === "edit";
  history.waits = hasMovedOn ? undefined : { seen: withMarks(seen, mark, KEPT), state };
  if (!isWait || state === "under-way") return {};
  const { waiting } = addTo(tallies, "waiting", step);
  return { tallies: { waiting }, check: state === "finished" ? "work-has-finished" : "wait-without-news" };
}
