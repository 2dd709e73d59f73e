import assert from "node:assert/strict";
import { linesFromEnd } from "../../src/system/reading/tail";
import { Sandbox } from "../support/sandbox";
import { times } from "../support/scenario";

describe("reading a transcript from its end", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("gives whole lines of any length, the last first", () => {
    const lines = times(60, (i) => `${i}${"é".repeat(i ** 3)}`);
    for (const end of ["", "\n", "\n\n"])
      assert.deepEqual([...linesFromEnd(sandbox.write("t", lines.join("\n") + end))], lines.toReversed());
  });

  it("goes no further back than its limit", () => {
    assert.deepEqual([...linesFromEnd(sandbox.write("t", `first\n${"x".repeat(100_000)}\nlast\n`), 50_000)], ["last"]);
  });

  it("gives nothing for what is no file", () => {
    for (const file of [undefined, sandbox.path("gone"), sandbox.home]) assert.deepEqual([...linesFromEnd(file)], []);
  });
});
