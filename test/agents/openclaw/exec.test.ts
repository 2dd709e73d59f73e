import assert from "node:assert/strict";
import { setImmediate as nextTick } from "node:timers/promises";
import { LateReports } from "../../../src/agents/openclaw/plugin/exec";

describe("a call under openclaw agent exec", () => {
  it("waits for the reports of the response before it, and not for those of its own", async () => {
    const late = new LateReports();
    const mayRun = () => Promise.race([late.ofEarlierResponses.then(() => true), nextTick(false)]);
    late.expect(["a", "b"]);
    assert.equal(await mayRun(), true);
    late.arrived("a");
    late.expect(["c"]);
    assert.equal(await mayRun(), false);
    late.arrived("b");
    assert.equal(await mayRun(), true);
  });
});
