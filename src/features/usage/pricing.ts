import { costsNothing } from "../../brake/budget/free-models";
import { atOwnPrice, DEFAULT_RATES, dollarsAt, type OwnPrices } from "../../brake/budget/prices";
import { tallyOf, tokensOf, type ModelUsage, type Rates, type Tally } from "../../brake/budget/spend";

/** Some list prices depend on the time of day, and change on the hour or the half hour. */
const SAME_PRICE_MS = 1_800_000;

/** Puts prices on responses. It loads the table of list prices only for a model and a time that it has not met. */
export class Pricer {
  readonly lookedUp: [string, Rates | null][] = [];
  private readonly known: Map<string, Rates | null>;

  constructor(
    private readonly own: OwnPrices,
    known: readonly [string, Rates | null][] = [],
  ) {
    this.known = new Map(known);
  }

  /** At the user's price, else by the agent's own figure, else at the list price of that time, else by an estimate. */
  price(usage: ModelUsage, at: number): ModelUsage {
    const { model = "", dollars } = usage;
    const own = atOwnPrice(usage, this.own);
    if (own || dollars !== undefined) return own ?? usage;
    if (costsNothing(model)) return { ...usage, dollars: 0, estimated: undefined };
    const rates = model ? this.ratesOf(model, at) : null;
    const estimated = !rates || rates.like !== undefined || undefined;
    return { ...usage, dollars: dollarsAt(rates ?? DEFAULT_RATES, usage), estimated };
  }

  tally(responses: readonly ModelUsage[], at: number): Tally {
    const spent = responses.filter((usage) => tokensOf(usage) !== 0 || usage.dollars);
    const priced = spent.map((usage) => this.price(usage, at));
    return tallyOf(...priced.map((usage) => ({ tokens: tokensOf(usage), dollars: usage.dollars, models: [usage] })));
  }

  ratesOf(model: string, at: number): Rates | null {
    const key = `${model} ${Math.floor(at / SAME_PRICE_MS)}`;
    const found = this.known.get(key);
    if (found !== undefined) return found;
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- a bundle of its own, which few events need
    const rates = (require("./price-table") as typeof import("./price-table")).listRates(model, at);
    this.known.set(key, rates);
    this.lookedUp.push([key, rates]);
    return rates;
  }
}
