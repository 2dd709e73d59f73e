/** One named reason for or against a finding. */
export type Sign<T> = readonly [name: string, test: (subject: T) => boolean];

/** The name of the first sign that holds. */
export function firstOf<T>(signs: readonly Sign<T>[], subject: T): string | undefined {
  return signs.find(({ 1: test }) => test(subject))?.[0];
}
