import { matchesAny } from "../classify/ignore";
import type { Setting } from "../settings";
import { TOKEN_KINDS, tokensOf, type ModelUsage, type Rate, type Rates, type Tally } from "./spend";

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

/** For a model of no known family. These are the prices of the dearest models that coding agents commonly use. */
export const DEFAULT_RATES = { input: 10, cached: 1, cacheWrite: 12.5, longCacheWrite: 20, output: 50 };

/** How many times its usual price a model costs in fast mode. */
function fastFactor(model = ""): number {
  if (/opus-4[.-][67]/.test(model)) return 6;
  return model.includes("gpt-5.5") ? 2.5 : 2;
}

export function dollarsAt(rates: Rates, usage: ModelUsage): number {
  const size = tokensOf(usage) - usage.output;
  const { input = 0, cached = input, cacheWrite = input, longCacheWrite = cacheWrite, output = 0 } = rates;
  const all = { input, cached, cacheWrite, longCacheWrite, output };
  const priceOf = (rate: Rate): number =>
    typeof rate === "number" ? rate : (rate.tiers.findLast(({ start }) => size > start)?.price ?? rate.base);
  const usual = TOKEN_KINDS.reduce((sum, kind) => sum + (usage[kind] ?? 0) * priceOf(all[kind]), 0) / 1e6;
  return usage.fast ? usual * fastFactor(usage.model) : usual;
}

/** The usage at the user's price for its model. Undefined if they have set none. */
export function atOwnPrice(usage: ModelUsage, own: OwnPrices): ModelUsage | undefined {
  const { model = "" } = usage;
  const names = Object.keys(own);
  const name = names.includes(model) ? model : names.find((pattern) => matchesAny([pattern], model));
  const rates = name === undefined ? undefined : own[name];
  return rates && { ...usage, dollars: dollarsAt(rates, usage), estimated: undefined };
}

/** The tally with new prices on those of its models for which `priced` has one. */
export function repriced<Sum extends Tally>(tally: Sum, priced: (usage: ModelUsage) => ModelUsage | undefined): Sum {
  if (!tally.models) return tally;
  const dollarsOf = (list: ModelUsage[]): number => list.reduce((sum, { dollars = 0 }) => sum + dollars, 0);
  const models = tally.models.map((usage) => priced(usage) ?? usage);
  return { ...tally, models, dollars: tally.dollars - dollarsOf(tally.models) + dollarsOf(models) };
}

/** The user's prices also apply to what was spent before they were set. */
export function atOwnPrices<Sum extends Tally>(tally: Sum, own: OwnPrices): Sum {
  return repriced(tally, (usage) => atOwnPrice(usage, own));
}
