import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox";
import { times } from "../support/scenario";

describe("named actions", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const counts = () => Object.fromEntries(sandbox.status().actions.map(({ name, count }) => [name, count]));

  it("count 50 parallel records as 50, with one stop", async () => {
    await Promise.all(times(50, () => sandbox.startBrake("record", "deploy").done));
    assert.deepEqual(counts(), { deploy: 50 });
    assert.equal(sandbox.status().stops.length, 1);
  });
});
