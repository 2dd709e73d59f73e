import { join } from "node:path";
import { grantFrom, grantKey, type Overrun } from "../../brake/budget/limits";
import { WINDOWS, type PlanReading, type PlanWindow, type WindowUse } from "../../brake/budget/plan";
import { withLock } from "../../system/disk/lock";
import { readText, replaceFile } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

// The latest figures of each agent's plan. They belong to the account, so one session's reading serves the others.

/** The time of a reset differs a little from one response to the next. */
const SAME_RESET_MS = 600_000;

export interface StoredWindow extends WindowUse {
  /** When the vendor gave this figure. */
  at: number;
  /** What the user has granted in this window, for each `grantKey`. */
  grants: Record<string, number>;
}

export interface Plan {
  /** Only those that have not reset since they were read. */
  windows: Partial<Record<PlanWindow, StoredWindow>>;
  /** The session that gave the latest reading. */
  session?: string | undefined;
  /** The end of the vendor's latest refusal. */
  refusedUntil?: number | undefined;
}

function planFile(home: Home, agent: string): string {
  return join(home.state, "plans", `${agent}.json`);
}

function currentWindow(stored: unknown): StoredWindow | undefined {
  const fields = asObject(stored) ?? {};
  const [used, resetsAt, at] = [fields.used, fields.resetsAt, fields.at].map(asNumber);
  if (used === undefined || at === undefined || resetsAt === undefined || resetsAt <= Date.now()) return undefined;
  return { used, resetsAt, at, grants: (asObject(fields.grants) ?? {}) as StoredWindow["grants"] };
}

/** Undefined for an agent that has never given figures. */
export function storedPlan(home: Home, agent: string): Plan | undefined {
  const stored = asObject(parseJson(readText(planFile(home, agent))));
  if (!stored) return undefined;
  const windows: Plan["windows"] = {};
  for (const name of WINDOWS) {
    const window = currentWindow(asObject(stored.windows)?.[name]);
    if (window) windows[name] = window;
  }
  return { windows, session: asString(stored.session), refusedUntil: asNumber(stored.refusedUntil) };
}

function changePlan<Result>(home: Home, agent: string, change: (plan: Plan) => Result): Result {
  return withLock(join(home.state, "locks", "plan"), () => {
    const plan = storedPlan(home, agent) ?? { windows: {} };
    const before = JSON.stringify(plan);
    const result = change(plan);
    if (JSON.stringify(plan) !== before) replaceFile(planFile(home, agent), JSON.stringify({ v: FORMAT, ...plan }));
    return result;
  });
}

function isSameReset(one: number | undefined, other: number): boolean {
  return one !== undefined && Math.abs(one - other) < SAME_RESET_MS;
}

/** Keeps the newer figure of each window. Returns true if the reading tells of a refusal that was not yet known. */
export function storeReading(home: Home, agent: string, session: string, reading: PlanReading): boolean {
  const { at, windows, refusedUntil } = reading;
  return changePlan(home, agent, (plan) => {
    for (const name of WINDOWS) {
      const [known, read] = [plan.windows[name], windows[name]];
      if (!read || read.resetsAt <= Date.now() || (known && known.at > at)) continue;
      const grants = known && isSameReset(known.resetsAt, read.resetsAt) ? known.grants : {};
      plan.windows[name] = { ...read, at, grants };
      plan.session = session;
    }
    if (refusedUntil === undefined || isSameReset(plan.refusedUntil, refusedUntil)) return false;
    if (refusedUntil < (plan.refusedUntil ?? 0) && refusedUntil <= Date.now()) return false;
    plan.refusedUntil = refusedUntil;
    return true;
  });
}

/** The user has continued at a plan's limit. That holds for all the agent's sessions, until the window resets. */
export function grantPlan(home: Home, agent: string, overrun: Overrun, small?: boolean): void {
  changePlan(home, agent, ({ windows }) => {
    const window = windows[overrun.unit as PlanWindow];
    // A late answer to a stop must not give away the next window.
    if (window && isSameReset(window.resetsAt, Number(overrun.period)))
      window.grants[grantKey(overrun)] = grantFrom(overrun, small);
  });
}
