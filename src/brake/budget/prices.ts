import { matchesAny } from "../classify/ignore";
import type { Setting } from "../settings";
import { TOKEN_KINDS, tokensOf, type ModelUsage, type Rate, type Rates } from "./spend";

export type OwnPrices = Readonly<Record<string, Rates>>;

const NO_PRICES: OwnPrices = {};
const price = (description: string) => ({ type: "number", minimum: 0, maximum: 100_000, description }) as const;

export const PRICE_SETTINGS = {
  prices: {
    type: "object",
    default: NO_PRICES,
    description: "Your own prices in dollars for a million tokens, by model name. * in a name stands for any text.",
    additionalProperties: {
      type: "object",
      description: "One model's prices, in dollars for a million tokens.",
      required: ["input", "output"],
      properties: {
        input: price("Input that was not cached."),
        cached: price("Input read from the cache. Without it, the price of input."),
        cacheWrite: price("Input written to the cache. Without it, the price of input."),
        output: price("Output, with reasoning."),
      },
    },
  },
} as const satisfies Record<string, Setting>;

function dollarsAt(rates: Rates, usage: ModelUsage): number {
  const size = tokensOf(usage) - usage.output;
  const { input = 0, cached = input, cacheWrite = input, longCacheWrite = cacheWrite, output = 0 } = rates;
  const all = { input, cached, cacheWrite, longCacheWrite, output };
  const priceOf = (rate: Rate): number =>
    typeof rate === "number" ? rate : (rate.tiers.findLast(({ start }) => size > start)?.price ?? rate.base);
  return TOKEN_KINDS.reduce((sum, kind) => sum + (usage[kind] ?? 0) * priceOf(all[kind]), 0) / 1e6;
}

/** The cost at the user's price, else by the agent's own figure, else at the list price. Undefined if none is known. */
export function dollarsOf(
  usage: ModelUsage,
  own: OwnPrices,
  listed: (model: string) => Rates | null,
): number | undefined {
  const { model = "" } = usage;
  const names = Object.keys(own);
  const name = names.includes(model) ? model : names.find((pattern) => matchesAny([pattern], model));
  if (name === undefined && usage.dollars !== undefined) return usage.dollars;
  const rates = name === undefined ? model && listed(model) : own[name];
  return rates ? dollarsAt(rates, usage) : undefined;
}
