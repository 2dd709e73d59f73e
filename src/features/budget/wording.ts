import { basename, join } from "node:path";
import {
  allowanceOf,
  gaugeText,
  isWindow,
  limitAmountText,
  type Gauge,
  type Limit,
  type Overrun,
} from "../../brake/budget/limits";
import { WINDOW_NAMES } from "../../brake/budget/plan";
import { PROJECT_FILES } from "../../store/settings/project";
import { resetsSoon } from "./plans";

// What a person reads about a limit: whose it is, how much of it is used, and what Continue will allow.

/** As in "$5.00 a day" and "80% of a plan's weekly window". */
export function limitText({ scope, unit, value }: Pick<Limit, "scope" | "unit" | "value">): string {
  const amount = limitAmountText(unit, value);
  return isWindow(unit) ? `${amount} of a plan's ${WINDOW_NAMES[unit]}` : `${amount} a ${scope}`;
}

export function settingsFileOf(project: string): string {
  return join(project, PROJECT_FILES.config);
}

export interface Offer {
  /** How far Continue lets the agent go. */
  upTo: number;
  /** Absent where a small step would allow no less than Continue. */
  step?: { amount: number; upTo: number } | undefined;
}

/** Undefined for any stop but a budget's, and for one of version 0.2.0. */
export function offerOf(overrun: Overrun | undefined): Offer | undefined {
  if (overrun?.value === undefined) return undefined;
  const { unit, value, spent } = overrun;
  const most = isWindow(unit) ? 100 : Infinity;
  const upTo = Math.min(most, spent + value);
  const amount = allowanceOf({ unit, value }, true);
  return { upTo, step: spent + amount < upTo ? { amount, upTo: spent + amount } : undefined };
}

/** Whose limit a stop is about, and what Continue will allow. Empty for any stop but a budget's. */
export function offerText(overrun: Overrun | undefined): string {
  const offer = offerOf(overrun);
  if (!offer || overrun?.value === undefined) return "";
  const { unit, project, value } = overrun;
  const limit = limitText({ ...overrun, value });
  const whose =
    project === undefined
      ? `This is your own limit of ${limit}.`
      : `This is the project's limit of ${limit}, set in ${settingsFileOf(project)}.`;
  const upTo = limitAmountText(unit, offer.upTo);
  const allows = offer.step
    ? `Continue or an answer allows up to ${upTo}, and a small step up to ${limitAmountText(unit, offer.step.upTo)}.`
    : `Continue or an answer allows up to ${upTo}.`;
  if (!resetsSoon(overrun)) return `${whose} ${allows}`;
  const waits = `An agent that is held goes on by itself at the reset. ${allows}`;
  return project === undefined ? waits : `${whose} ${waits}`;
}

/** As in "Your day's budget: $4.00 of $5.00". */
export function gaugeLine(gauge: Gauge, session?: string): string {
  const { scope, unit, value, ceiling, project } = gauge;
  const period = isWindow(unit) ? `plan's ${WINDOW_NAMES[unit]}` : `${scope}'s budget`;
  const line =
    project === undefined
      ? `Your ${period}: ${gaugeText(gauge)}`
      : `The ${period} of ${basename(project)}: ${gaugeText(gauge)}`;
  const used = session === undefined ? `${line}.` : `${line}, for ${session}.`;
  return ceiling > value ? `${used} Continue has raised it from ${limitAmountText(unit, value)}.` : used;
}
