/** One named reason for or against a finding. */
export type Signal<T> = readonly [name: string, weight: number, test: (subject: T) => boolean];

/** The weight of a signal that no others can outweigh. */
export const RULES_OUT = -Infinity;
/** The weight at which the evidence is fair, and that at which it is strong. */
export const ENOUGH = 2;
export const STRONG = 3;

export interface Weighed {
  weight: number;
  /** The names of the signals that held. */
  signals: string[];
}

const NOTHING: Weighed = { weight: 0, signals: [] };

/** Adds the signals that hold to what has been weighed so far. */
export function weigh<T>(table: readonly Signal<T>[], subject: T, soFar = NOTHING): Weighed {
  const sum = { weight: soFar.weight, signals: [...soFar.signals] };
  for (const { 0: name, 1: weight, 2: test } of table) {
    if (sum.weight === RULES_OUT) break;
    if (!test(subject)) continue;
    sum.weight += weight;
    sum.signals.push(name);
  }
  return sum;
}

/** For signals that exclude one another: only the first that holds counts. */
export function weighFirst<T>(table: readonly Signal<T>[], subject: T): Weighed {
  const first = table.find(({ 2: test }) => test(subject));
  return first ? { weight: first[1], signals: [first[0]] } : NOTHING;
}
