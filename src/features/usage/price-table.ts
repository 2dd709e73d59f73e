// A bundle of its own, `prices.js`: it is larger than the whole hook, which needs it once for each model of a session.
import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import type { Rates } from "../../brake/budget/spend";

function pricesOf(model: string): ModelPrice | undefined {
  const lookUp = (name: string, providerId?: string): ModelPrice | undefined =>
    calcPrice({ input_tokens: 1 }, name, { providerId })?.model_price;
  // Routers put the maker before the name, and Bedrock a region as well.
  const routed = model.includes("/") ? lookUp(model, "openrouter") : undefined;
  return routed ?? lookUp(model.slice(model.lastIndexOf("/") + 1)) ?? lookUp(model, "aws");
}

/** Today's list prices, or null for a model that the table does not have. */
export function listRates(model: string): Rates | null {
  const prices = pricesOf(model);
  if (prices?.input_mtok === undefined) return null;
  return {
    input: prices.input_mtok,
    cached: prices.cache_read_mtok,
    cacheWrite: prices.cache_write_mtok,
    longCacheWrite: prices.cache_write_1h_mtok,
    output: prices.output_mtok,
  };
}
