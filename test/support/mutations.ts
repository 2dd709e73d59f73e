import fc from "fast-check";
import { UserError } from "../../src/system/user-error";

/** `npm run stress` raises the runs. Set FUZZ_SEED to look elsewhere. */
export function fuzz(arbitrary, holds) {
  const { FUZZ_SEED = 8, FUZZ_RUNS = 150 } = process.env;
  const property = fc.property(arbitrary, (value) => void holds(value));
  fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS), includeErrorInReport: true });
}

/** Undefined where the input was refused with a message for the user. */
export function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

const MARKS = [
  ..."\n\r\t\0 \"'`\\$#&|;:,=-*!%@<>()[]{}\uFEFF\u202e\ud800é😀",
  "\r\n",
  "\x1b[",
  "---\n",
  "```",
  "<!--",
  "-->",
  "<<EOF\n",
  "$(",
  "${",
  "/*",
  "//",
];

/** One of the samples, with parts cut, repeated or added. */
export function mutatedText(...samples) {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(12),
    fc.oneof(fc.constantFrom("", undefined), fc.constantFrom(...MARKS), fc.string()),
  );
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 5 })).map(([sample, edits]) =>
    edits.reduce((text, [where, length, added]) => {
      const at = where % (text.length + 1);
      return (
        text.slice(0, at) +
        (added ?? text.slice(at, at + length).repeat(40)) +
        text.slice(at + (added ? length % 2 : length))
      );
    }, sample),
  );
}

function slotsOf(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

/** One of the samples, with values at any depth removed or replaced. */
export function mutatedJson(...samples) {
  const odd = fc.constantFrom(undefined, null, [], {}, [null], "", -1, 1e300, "constructor", "__proto__", "../..");
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })));
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 })).map(([sample, edits]) => {
    const value = structuredClone(sample);
    for (const [where, replacement] of edits) {
      const slots = slotsOf(value);
      const [parent, key] = slots[where % slots.length];
      parent[key] = structuredClone(replacement);
    }
    return JSON.parse(JSON.stringify(value));
  });
}
