import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox";
import { HookedSession } from "../../support/scenario";

describe("the turns in brake log", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("tell a turn without a failure from one whose failures stayed under the threshold", async () => {
    const session = new HookedSession(sandbox);
    await session.pass();
    await session.prompt("Now the rest.");
    await session.fail("make", "error: no rule to make target");
    await session.fail("cargo build", "error: could not find Cargo.toml");
    const turns = (...flags) => sandbox.brake("log", ...flags).stdout.match(/(?<= turn .*\().*(?=\))/g);
    const expected = [
      "1 call, no failure",
      "2 calls, 2 failures, which stayed under the threshold; at most 2 in a row, of Bash",
    ];
    assert.equal(turns(), null);
    assert.deepEqual(turns("--turns"), expected);
    sandbox.write(".agent-brake/config.json", '{ "preset": "advisory" }');
    assert.deepEqual(turns(), expected);
  });
});
