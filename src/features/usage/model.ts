import { amountText, shortNumber } from "../../text/figures";
import { t } from "../../text/l10n";
import { withCommas } from "../../text/punctuation";

// What `brake usage`, the tooltip and the history page show. The page's bundle has this file, so it needs no Node.

export const GROUPINGS = ["day", "agent", "project", "job"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export interface UsageRow {
  key: string;
  calls: number;
  /** What is known of them. */
  tokens: number;
  dollars: number;
  /** Nothing is missing from those. */
  allTokens: boolean;
  allDollars: boolean;
  /** Some of the dollars are for a model without a price of its own. */
  estimated?: boolean;
  /** The part of `dollars` that is from sessions that we did not watch. */
  unwatched?: number;
}

export interface Spending {
  /** Every day of the span, the quiet ones too. */
  days: string[];
  rows: Record<Grouping, UsageRow[]>;
  /** The user's own limits for a day. */
  limits: Partial<Record<"calls" | "tokens" | "dollars", number>>;
  /** Files of the agents' that could not be read, and so are left out. */
  unreadable: number;
}

/** What is not known is never shown as zero. */
export function knownText(row: Omit<UsageRow, "key">, unit: "tokens" | "dollars"): string {
  const amount = unit === "tokens" ? shortNumber(row.tokens) : amountText(unit, row.dollars);
  if (unit === "dollars" && row.allDollars && row.estimated) return t("about {amount}", { amount });
  if (unit === "tokens" ? row.allTokens : row.allDollars) return amount;
  return row[unit] > 0 ? t("at least {amount}", { amount }) : t("unknown");
}

/** As in "120 calls, 4.2M tokens, $3.10". */
export function spentText(row: Omit<UsageRow, "key">): string {
  const tokens = row.tokens > 0 && t("{count} tokens", { count: knownText(row, "tokens") });
  const dollars = row.allDollars || row.dollars > 0 ? knownText(row, "dollars") : t("cost unknown");
  return withCommas([amountText("calls", row.calls), tokens, dollars]);
}

/** Says why these rows add up to more than the limits have counted, if they do. */
export function unwatchedText(rows: UsageRow[]): string | undefined {
  const dollars = rows.reduce((sum, { unwatched = 0 }) => sum + unwatched, 0);
  if (dollars === 0) return undefined;
  return t(
    "This includes {amount} from sessions that Agent Brake did not watch. Your limits and the status bar do not count those.",
    { amount: amountText("dollars", dollars) },
  );
}
