import { amountText, figureText } from "../../text/figures";
import { t } from "../../text/l10n";
import type { Field, Setting } from "../settings";
import { percentText, WINDOWS, type PlanWindow } from "./plan";
import { UNITS, type Spent, type Unit } from "./spend";

export const SCOPES = ["turn", "session", "day"] as const;
export type Scope = (typeof SCOPES)[number];
export type Budget = Partial<Record<Scope, Partial<Spent>>> & { plan?: Partial<Record<PlanWindow, number>> };

const NO_BUDGET: Budget = {};
const WARNING_SHARE = 0.8;
/** The share of a limit that a small step grants. */
const SMALL_STEP = 0.2;
/** Sums of prices and times have rounding errors. This margin makes a limit that is met exactly count as reached. */
const ROUNDING = 1e-9;

function limits(description: string): Field {
  const most = { maximum: 1e15 };
  return {
    type: "object",
    description,
    properties: {
      calls: { type: "integer", minimum: 1, ...most, description: "Tool calls." },
      tokens: { type: "integer", minimum: 1, ...most, description: "Input, cached or not, and output." },
      dollars: { type: "number", minimum: 0.0001, ...most, description: "An estimate at list prices." },
      minutes: { type: "number", minimum: 0.001, ...most, description: "Time at work, without time at a stop." },
    },
  };
}

export const BUDGET_SETTINGS = {
  budget: {
    type: "object",
    default: NO_BUDGET,
    description: "Limits on what agents may spend. The model is told at 80%, and the agent is stopped at the limit.",
    properties: {
      turn: limits("From one prompt of yours to the next, with subagents."),
      session: limits("For a whole session, with subagents."),
      day: limits("For all agents together, from midnight in local time."),
      plan: {
        type: "object",
        description: "The share of a subscription at which its agents wait until the window resets.",
        properties: {
          fiveHour: { type: "number", minimum: 1, maximum: 100, description: "Percent of the five-hour window." },
          week: { type: "number", minimum: 1, maximum: 100, description: "Percent of the weekly window." },
        },
      },
    },
  },
} as const satisfies Record<string, Setting>;

/** One limit of one owner. Each is counted and granted apart from all others. */
export interface Limit {
  /** Only `brake run` sets a limit for a run. */
  scope: Scope | "plan" | "run";
  /** A plan's limit has a window here, and its amounts are percentages of that window. */
  unit: Unit | PlanWindow;
  value: number;
  /** The folder of the project that set it. Without one, it is the user's own. */
  project?: string | undefined;
  /** When it took this value, if we saw it change. */
  changedAt?: number | undefined;
}

/** What has been spent in one turn, session or day. */
export interface Account {
  /** Identifies the turn, session or day. For a plan's window, it is the time of the reset in milliseconds. */
  period: string;
  spent: Partial<Record<Limit["unit"], number>>;
  /** For each `grantKey`: the amount from which that limit counts, since the user has continued. */
  grants: Readonly<Record<string, number>>;
}

/** How much of one limit is used. */
export interface Gauge extends Limit {
  period: string;
  spent: number;
  /** The limit, with what the user has granted on top of it. */
  ceiling: number;
  state: "fine" | "near" | "reached";
}

/** The gauge as it stood at a budget's stop. The stops of version 0.2.0 have no `value` and no `ceiling`. */
export type Overrun = Omit<Gauge, "state" | "value" | "ceiling"> & Partial<Pick<Gauge, "value" | "ceiling">>;

/** Day and session come before turn, since a new prompt resets only the turn's. */
export function limitsIn(budget: Budget, project?: string): Limit[] {
  const ofScopes = SCOPES.toReversed().flatMap((scope) =>
    UNITS.map((unit) => ({ scope, unit, value: budget[scope]?.[unit] })),
  );
  // These come last, since their stops end by themselves. The week's ends later, so it is the one to show.
  const ofPlan = WINDOWS.toReversed().map((unit) => ({ scope: "plan" as const, unit, value: budget.plan?.[unit] }));
  return [...ofScopes, ...ofPlan].flatMap(({ value, ...limit }) =>
    value === undefined ? [] : { ...limit, value, project },
  );
}

export function limitName({ scope, unit }: Pick<Limit, "scope" | "unit">): string {
  return `${scope}.${unit}`;
}

/** A limit that is as it was `before` keeps the time of its last change. Any other has changed `at` this time. */
export function withChangeTimes(limits: readonly Limit[], before: readonly Limit[], at: number | undefined): Limit[] {
  return limits.map((limit) => {
    const same = before.find((old) => limitName(old) === limitName(limit) && old.value === limit.value);
    return { ...limit, changedAt: same ? same.changedAt : at };
  });
}

/** A grant belongs to one limit at one value, so a change of the limit ends it. */
export function grantKey(limit: Limit | Overrun): string {
  const parts = [limitName(limit), limit.value, limit.changedAt, limit.project];
  return parts.filter((part) => part !== undefined).join(" ");
}

/** How much more Continue allows: as much again, or a small step. */
export function allowanceOf({ unit, value }: Pick<Limit, "unit" | "value">, small: boolean): number {
  if (!small) return value;
  return unit === "calls" || unit === "tokens" ? Math.ceil(value * SMALL_STEP) : value * SMALL_STEP;
}

/** The amount from which the limit counts once the user has continued at this stop. */
export function grantFrom({ unit, value = 0, spent }: Overrun, small = false): number {
  return spent + allowanceOf({ unit, value }, small) - value;
}

/** Version 0.2.0 stored a grant under the limit's name alone. It holds until that limit changes. */
function grantedFrom(limit: Limit, { grants }: Account): number {
  const isAsItWas = limit.changedAt === undefined && limit.project === undefined;
  return grants[grantKey(limit)] ?? (isAsItWas ? grants[limitName(limit)] : undefined) ?? 0;
}

/** A gauge for each limit that has an account. */
export function gaugesOf(limits: readonly Limit[], accountOf: (limit: Limit) => Account | undefined): Gauge[] {
  return limits.flatMap((limit): Gauge[] => {
    const account = accountOf(limit);
    if (!account) return [];
    const spent = account.spent[limit.unit] ?? 0;
    const from = grantedFrom(limit, account);
    const share = (spent - from) / limit.value + ROUNDING;
    const state = share >= 1 ? "reached" : share >= WARNING_SHARE ? "near" : "fine";
    return [{ ...limit, period: account.period, spent, ceiling: from + limit.value, state }];
  });
}

/** Whether a stop still says what this gauge says: the same limit at the same value, reached, with no new grant. */
export function confirms(gauge: Gauge, overrun: Overrun): boolean {
  if (gauge.state !== "reached") return false;
  if (overrun.value === undefined) return limitName(gauge) === limitName(overrun);
  return grantKey(gauge) === grantKey(overrun) && gauge.ceiling === overrun.ceiling;
}

export function isWindow(unit: Limit["unit"]): unit is PlanWindow {
  return WINDOWS.some((window) => window === unit);
}

/** An amount in a limit's unit, as in "300 calls" and "80%". */
export function limitAmountText(unit: Limit["unit"], amount: number): string {
  return isWindow(unit) ? percentText(amount) : amountText(unit, amount);
}

/** As in "240 of 300 calls" and "$4.10 of $5.00". */
export function gaugeText({ unit, spent, ceiling }: Pick<Gauge, "unit" | "spent" | "ceiling">): string {
  return isWindow(unit)
    ? t("{used} used, and the limit is {limit}", {
        used: percentText(spent),
        limit: percentText(Math.min(ceiling, 100)),
      })
    : t("{used} of {limit}", { used: figureText(unit, spent), limit: amountText(unit, ceiling) });
}

/** As in "day's budget" and "plan's weekly window". */
export function budgetName({ scope, unit }: Pick<Limit, "scope" | "unit">): string {
  if (isWindow(unit)) return unit === "week" ? t("plan's weekly window") : t("plan's five-hour window");
  if (scope === "turn") return t("turn's budget");
  if (scope === "session") return t("session's budget");
  return scope === "run" ? t("run's budget") : t("day's budget");
}
