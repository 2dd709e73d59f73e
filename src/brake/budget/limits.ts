import { amountText } from "../../text/figures";
import type { Field, Setting } from "../settings";
import { UNITS, type Spent, type Unit } from "./spend";

export const SCOPES = ["turn", "session", "day"] as const;
export type Scope = (typeof SCOPES)[number];
export type Budget = Partial<Record<Scope, Partial<Spent>>>;

const NO_BUDGET: Budget = {};
const WARNING_SHARE = 0.8;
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
    },
  },
} as const satisfies Record<string, Setting>;

/** What has been spent in one turn, session or day. */
export interface Account {
  /** Identifies the turn, session or day. */
  period: string;
  spent: Spent;
  /**
   * For each limit, such as `day.calls`: the amount spent when the user last continued. The limit counts from there.
   */
  grants: Readonly<Record<string, number>>;
}

/** The limit that a budget's stop is about. */
export interface Overrun {
  scope: Scope;
  unit: Unit;
  period: string;
  spent: number;
}

/** How much of one limit is used. */
export interface Gauge extends Overrun {
  /** The limit, on top of what had been spent at the last grant. */
  ceiling: number;
  state: "fine" | "near" | "reached";
}

export function limitName({ scope, unit }: Pick<Overrun, "scope" | "unit">): string {
  return `${scope}.${unit}`;
}

/** A gauge for each limit that is set. Day and session come before turn, since a new prompt resets only the turn's. */
export function gaugesOf(budget: Budget, accountOf: (scope: Scope) => Account | undefined): Gauge[] {
  return SCOPES.toReversed().flatMap((scope) => {
    const account = budget[scope] && accountOf(scope);
    return UNITS.flatMap((unit): Gauge[] => {
      const limit = budget[scope]?.[unit];
      if (!account || limit === undefined) return [];
      const { period, spent, grants } = account;
      const base = grants[limitName({ scope, unit })] ?? 0;
      const share = (spent[unit] - base) / limit + ROUNDING;
      const state = share >= 1 ? "reached" : share >= WARNING_SHARE ? "near" : "fine";
      return [{ scope, unit, period, spent: spent[unit], ceiling: base + limit, state }];
    });
  });
}

/** As in "240 of 300 calls" and "$4.10 of $5.00". */
export function gaugeText({ unit, spent, ceiling }: Gauge): string {
  const used = amountText(unit, spent);
  return `${unit === "dollars" ? used : used.replace(/ \w+$/, "")} of ${amountText(unit, ceiling)}`;
}
