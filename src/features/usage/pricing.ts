import { dollarsOf, type OwnPrices } from "../../brake/budget/prices";
import { tokensOf, type ModelUsage, type Rates } from "../../brake/budget/spend";

export interface Priced {
  tokens: number;
  dollars: number;
  /** The responses that are not in `dollars`. */
  unpriced: ModelUsage[];
}

/** Puts prices on responses. It loads the table of list prices only for a model that it has not met. */
export class Pricer {
  readonly lookedUp: [string, Rates | null][] = [];

  constructor(
    private readonly own: OwnPrices,
    private readonly known: readonly [string, Rates | null][] = [],
  ) {}

  price(responses: readonly ModelUsage[]): Priced {
    const priced: Priced = { tokens: 0, dollars: 0, unpriced: [] };
    for (const usage of responses) {
      const dollars = dollarsOf(usage, this.own, (model) => this.ratesOf(model));
      priced.tokens += tokensOf(usage);
      priced.dollars += dollars ?? 0;
      if (dollars === undefined && tokensOf(usage) > 0) priced.unpriced.push(usage);
    }
    return priced;
  }

  private ratesOf(model: string): Rates | null {
    const found = [...this.known, ...this.lookedUp].find(([name]) => name === model);
    if (found) return found[1];
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- a bundle of its own, which few events need
    const rates = (require("./price-table") as typeof import("./price-table")).listRates(model);
    this.lookedUp.push([model, rates]);
    return rates;
  }
}
