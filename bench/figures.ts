export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

/** The median time of each piece of work, in milliseconds. They take turns, so that noise hits all alike. */
export function medians(rounds, works) {
  const times = Object.fromEntries(Object.keys(works).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, work] of Object.entries(works)) {
      const started = performance.now();
      work(round);
      times[name].push(performance.now() - started);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, percentile(values, 0.5)]));
}

export function report(what, value, unit, limit?) {
  const verdict = limit === undefined ? "" : `  (at most ${limit}${unit}: ${value <= limit ? "met" : "MISSED"})`;
  console.log(`  ${what}: ${value.toFixed(unit === "×" ? 2 : 1)}${unit}${verdict}`);
}
