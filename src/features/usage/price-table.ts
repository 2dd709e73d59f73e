// A bundle of its own, `prices.js`: it is larger than the whole hook, which seldom needs it.
import { calcPrice, findProvider, type ModelPrice } from "@pydantic/genai-prices";
import type { Rates } from "../../brake/budget/spend";

/** Whose lists are searched for a model's relatives. OpenRouter has the makers that have no list of their own. */
const MAKERS = ["anthropic", "openai", "google", "deepseek", "x-ai", "zai", "moonshotai", "minimax", "mistral"];
const PROVIDERS = [...MAKERS, "openrouter"];
/** Words in a name that say nothing about its price. */
const FILLERS = new Set(["latest", "preview", "exp"]);

interface Listed {
  id: string;
  providerId: string;
}

function ratesOf(prices: ModelPrice | undefined): Rates | undefined {
  if (prices?.input_mtok === undefined) return undefined;
  return {
    input: prices.input_mtok,
    cached: prices.cache_read_mtok,
    cacheWrite: prices.cache_write_mtok,
    longCacheWrite: prices.cache_write_1h_mtok,
    output: prices.output_mtok,
  };
}

function lookUp(id: string, providerId: string | undefined, at: number): Rates | undefined {
  return ratesOf(calcPrice({ input_tokens: 1 }, id, { providerId, timestamp: new Date(at) })?.model_price);
}

/** Routers put the maker before the name. */
function bareName(model: string): string {
  return model.slice(model.lastIndexOf("/") + 1).toLowerCase();
}

/** `claude-opus-5-6` has the words "claude" and "opus". */
function wordsOf(model: string): string[] {
  return (bareName(model).match(/[a-z]{2,}/g) ?? []).filter((word) => !FILLERS.has(word));
}

/** `claude-opus-5-6` and `gpt-5.6` are 5.6. A date, or a size such as `70b`, is no version. */
function versionOf(model: string): number {
  const [, major = 0, minor = 0] = /(?<![\d-]\d|\d)(\d)(?:[.-](\d\d?))?(?![\dbk])/.exec(bareName(model)) ?? [];
  return Number(`${major}.${minor}`);
}

function modelsOf(providerId: string): Listed[] {
  return (findProvider({ providerId })?.models ?? []).map(({ id }) => ({ id, providerId }));
}

function outputPrice({ output }: Rates): number {
  return typeof output === "object" ? output.base : (output ?? 0);
}

/**
 * The newest model in the same family: one whose words are all in this name, as many as can be. If only
 * the brand is known, the dearest model of the brand's newest generation stands in.
 */
function relativeOf(model: string, at: number): Listed | undefined {
  const words = wordsOf(model);
  const brand = PROVIDERS.flatMap(modelsOf)
    .filter(({ id }) => words.includes(wordsOf(id)[0] ?? "") && versionOf(id) > 0)
    .flatMap(({ id, providerId }) => {
      const rates = lookUp(id, providerId, at);
      return rates ? [{ id, providerId, rates, version: versionOf(id), words: wordsOf(id) }] : [];
    })
    .sort((a, b) => outputPrice(b.rates) - outputPrice(a.rates));
  const [closest] = brand
    .filter((relative) => relative.words.length > 1 && relative.words.every((word) => words.includes(word)))
    .sort((a, b) => b.words.length - a.words.length || b.version - a.version);
  const generation = Math.floor(Math.max(...brand.map(({ version }) => version)));
  return closest ?? brand.find(({ version }) => version >= generation);
}

function exactRates(model: string, at: number): Rates | undefined {
  const routed = model.includes("/") ? lookUp(model, "openrouter", at) : undefined;
  // Bedrock puts a region and the maker before the name.
  const found = routed ?? lookUp(bareName(model), undefined, at) ?? lookUp(model, "aws", at);
  if (found) return found;
  const resold = modelsOf("openrouter").find(({ id }) => bareName(id) === bareName(model));
  return resold && lookUp(resold.id, resold.providerId, at);
}

/** A relative is searched for once, since a reading of the past asks about a model for many different hours. */
const relatives = new Map<string, Listed | undefined>();

/** The list prices at that time, or else those of the model's family. Null for a model of no known family. */
export function listRates(model: string, at: number): Rates | null {
  const exact = relatives.has(model) ? undefined : exactRates(model, at);
  if (exact) return exact;
  if (!relatives.has(model)) relatives.set(model, relativeOf(model, at));
  const relative = relatives.get(model);
  return relative ? { ...lookUp(relative.id, relative.providerId, at), like: bareName(relative.id) } : null;
}
