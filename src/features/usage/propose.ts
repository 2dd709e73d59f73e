import { SCOPES, type Scope } from "../../brake/budget/limits";
import { UNITS, type Spent, type Unit } from "../../brake/budget/spend";
import type { LedgerLine } from "../../store/sessions/usage-ledger";
import { counted } from "../../text/counted";
import { localDay } from "../../text/days";
import { amountText } from "../../text/figures";
import { t } from "../../text/l10n";
import { groupBy } from "../../text/group-by";
import { sessionId } from "./past";

/** Fewer turns, sessions or days than this say too little. */
const MIN_SAMPLES = 3;
/** Ordinary work is what this share of them stayed within, so that one past runaway does not set the limit. */
const ORDINARY = 0.95;
/** Turns and sessions differ more from each other than days do. */
const HEADROOM: Record<Scope, number> = { turn: 3, session: 3, day: 2 };
/** A short history of small tasks must not lead to a limit that the first real task meets. */
const LOWEST: Spent = { calls: 100, tokens: 1_000_000, dollars: 1, minutes: 30 };

const PERIODS: Record<Scope, (line: LedgerLine) => string> = {
  turn: (line) => `${sessionId(line)} ${line.turn}`,
  session: sessionId,
  day: ({ at }) => localDay(at),
};

export interface Proposal {
  scope: Scope;
  unit: Unit;
  limit: number;
  /** How many turns, sessions or days it is drawn from, and how many of them it would have stopped. */
  samples: number;
  stopped: number;
  most: number;
}

/** To two digits, upwards. */
function roundedUp(value: number): number {
  const step = 10 ** (Math.floor(Math.log10(value)) - 1);
  return Number((Math.ceil(value / step) * step).toPrecision(2));
}

/** Limits that the user's ordinary work stays well within. */
export function proposals(lines: LedgerLine[]): Proposal[] {
  return SCOPES.flatMap((scope) => {
    const periods = [...groupBy(lines, PERIODS[scope]).values()];
    return UNITS.flatMap((unit): Proposal[] => {
      const amounts = periods
        .map((group) => group.reduce((sum, line) => sum + line[unit], 0))
        .filter((amount) => amount > 0)
        .sort((a, b) => a - b);
      if (amounts.length < MIN_SAMPLES) return [];
      const ordinary = amounts[Math.floor(ORDINARY * (amounts.length - 1))] ?? 0;
      const limit = roundedUp(Math.max(LOWEST[unit], ordinary * HEADROOM[scope]));
      const stopped = amounts.filter((amount) => amount >= limit).length;
      return [{ scope, unit, limit, samples: amounts.length, stopped, most: amounts.at(-1) ?? 0 }];
    });
  });
}

export function evidenceText({ scope, unit, samples, stopped, most }: Proposal): string {
  const periods = {
    turn: counted(samples, "turn"),
    session: counted(samples, "session"),
    day: counted(samples, "day"),
  };
  const values = { stopped, periods: periods[scope], amount: amountText(unit, most) };
  return stopped > 0
    ? t("would have stopped {stopped} of {periods}; the largest took {amount}", values)
    : t("would have stopped none of {periods}; the largest took {amount}", values);
}
