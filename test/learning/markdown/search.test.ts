import fc from "fast-check";
import assert from "node:assert/strict";
import { matchesOf, narrowed } from "../../../src/learning/markdown/search";

describe("searching a text", () => {
  it("finds every match, wherever an earlier search stopped", () => {
    const pattern = /\d+/g;
    pattern.test("abc 1");
    assert.deepEqual(matchesOf(pattern, "1 and 22"), [..."1 and 22".matchAll(/\d+/g)]);
  });

  it("refuses a pattern with which it would never end", () => {
    assert.throws(() => matchesOf(/a/, "a"), /is not global/);
    assert.throws(() => matchesOf(/a*/g, "b"), /matches empty text/);
  });

  it("changes no text by narrowing it", () => {
    for (const text of ["café\u00a0ÿ", "Ā", "a — 中", "\ud83d"]) assert.equal(narrowed(text), text);
    fc.assert(fc.property(fc.string({ unit: "binary" }), (text) => narrowed(text) === text));
  });
});
