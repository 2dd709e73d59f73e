import { basename, join } from "node:path";
import {
  allowanceOf,
  budgetName,
  gaugeText,
  isWindow,
  limitAmountText,
  type Gauge,
  type Limit,
  type Overrun,
} from "../../brake/budget/limits";
import { windowName } from "../../brake/budget/plan";
import { PROJECT_FILES } from "../../store/settings/project";
import { t } from "../../text/l10n";
import { sentences, withFullStop } from "../../text/punctuation";
import { resetsSoon } from "./plans";

// What a person reads about a limit: whose it is, how much of it is used, and what Continue will allow.

/** As in "$5.00 a day" and "80% of a plan's weekly window". */
export function limitText({ scope, unit, value }: Pick<Limit, "scope" | "unit" | "value">): string {
  const amount = limitAmountText(unit, value);
  if (isWindow(unit)) return t("{amount} of a plan's {window}", { amount, window: windowName(unit) });
  if (scope === "turn") return t("{amount} a turn", { amount });
  if (scope === "session") return t("{amount} a session", { amount });
  return scope === "run" ? t("{amount} a run", { amount }) : t("{amount} a day", { amount });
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
      ? t("This is your own limit of {limit}.", { limit })
      : t("This is the project's limit of {limit}, set in {file}.", { limit, file: settingsFileOf(project) });
  const upTo = limitAmountText(unit, offer.upTo);
  const allows = offer.step
    ? t("Continue or an answer allows up to {upTo}, and a small step up to {small}.", {
        upTo,
        small: limitAmountText(unit, offer.step.upTo),
      })
    : t("Continue or an answer allows up to {upTo}.", { upTo });
  if (!resetsSoon(overrun)) return sentences(whose, allows);
  return sentences(project !== undefined && whose, t("An agent that is held goes on by itself at the reset."), allows);
}

/** As in "Your day's budget: $4.00 of $5.00". */
export function gaugeLine(gauge: Gauge, session?: string): string {
  const { unit, value, ceiling, project } = gauge;
  const facts = { budget: budgetName(gauge), used: gaugeText(gauge) };
  const use =
    project === undefined
      ? t("Your {budget}: {used}", facts)
      : t("The {budget} of {project}: {used}", { ...facts, project: basename(project) });
  const line = session === undefined ? withFullStop(use) : t("{sentence}, for {session}.", { sentence: use, session });
  if (ceiling <= value) return line;
  return sentences(line, t("Continue has raised it from {limit}.", { limit: limitAmountText(unit, value) }));
}
