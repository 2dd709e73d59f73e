import type { Step } from "../classify/step";

/** A count of events of one kind in a row, whatever their calls and errors. `key` is its `TallyName`. */
export interface Tally {
  key: string;
  /** The action and the error are those of the latest event. */
  action: string;
  error: string;
  count: number;
  since: number;
  batch?: string | undefined;
  callHash?: string | undefined;
}

export type TallyName =
  | "refused"
  | "all-refused"
  | "idle"
  | "nothing-works"
  | "sent-back"
  | "fresh-start"
  | "sign-in"
  | "nothing-new"
  | "waiting"
  | "idle-turns";
export type Tallies = { [Name in TallyName]?: Tally | undefined };

type Event = Pick<Step, "at" | "action" | "batch"> & { callHash?: string };

/** Adds an event to a tally, and returns only the tally that changed. A batch of parallel calls counts once. */
export function addTo(tallies: Tallies, key: TallyName, { at, action, batch, callHash }: Event, error = ""): Tallies {
  const before = tallies[key];
  if (batch !== undefined && before?.batch === batch) return {};
  const tally = { key, action, error, count: (before?.count ?? 0) + 1, since: before?.since ?? at, batch, callHash };
  tallies[key] = tally;
  return { [key]: tally };
}

export function addRefusal(tallies: Tallies, step: Step): Tallies {
  const last = tallies.refused;
  if (last?.callHash !== step.callHash && (step.batch === undefined || last?.batch !== step.batch))
    tallies.refused = undefined;
  return { ...addTo(tallies, "refused", step, step.refusal), ...addTo(tallies, "all-refused", step, step.refusal) };
}

/** Updates the tallies for a call that ran: ends those that it interrupts, and returns those that it adds to. */
export function addCall(
  tallies: Tallies,
  step: Step,
  { isNew, counted, progress }: Record<"isNew" | "counted" | "progress", boolean>,
): Tallies {
  const worked = step.edits ?? (!step.failure && step.effect !== "read");
  // Looking or scrolling between two refused clicks is no new approach.
  const didOther = isNew && !step.gui && !step.failure;
  if (didOther) tallies["all-refused"] = undefined;
  if ((didOther && worked) || step.callHash === tallies.refused?.callHash) tallies.refused = undefined;
  if (isNew && !step.idles) tallies["sent-back"] = undefined;
  if (!step.idles) tallies.idle = undefined;
  const failing = tallies["nothing-works"];
  // A successful read cancels one failure, since research meets a dead end now and then.
  if (failing && !step.failure) failing.count--;
  if (worked || progress || failing?.count === 0) tallies["nothing-works"] = undefined;
  if (counted) return addTo(tallies, "nothing-works", step, step.failure?.error);
  return step.idles ? addTo(tallies, "idle", step) : {};
}
