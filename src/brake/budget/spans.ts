import type { TimedTokens } from "./spend";

/** From the response that was the latest at `since`, through the one that was at `until`. */
export interface Span {
  since: number;
  until: number;
}

/** The tokens of the responses in any of these spans, each once. Undefined unless all of them are known. */
export function tokensWithin(responses: readonly TimedTokens[], spans: readonly Span[]): number | undefined {
  const latestAt = (time: number): number =>
    responses.reduce((latest, [at]) => (at <= time ? Math.max(latest, at) : latest), -Infinity);
  const ranges = spans.map(({ since, until }) => ({ first: latestAt(since), until }));
  if (ranges.some(({ first }) => first === -Infinity)) return undefined;
  // The lines about one response share its time, and the first of them may have no counts yet.
  const byResponse = new Map<number, number>();
  for (const [at, tokens] of responses)
    if (ranges.some(({ first, until }) => first <= at && at <= until))
      byResponse.set(at, (byResponse.get(at) ?? 0) + (tokens ?? 0));
  const amounts = [...byResponse.values()];
  return amounts.includes(0) ? undefined : amounts.reduce((sum, tokens) => sum + tokens, 0);
}
