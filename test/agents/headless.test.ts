import assert from "node:assert/strict";
import { withPromptFlag } from "../../src/agents/kit/headless";

describe("a headless command line", () => {
  it("has -p among its options, and not in the words of its prompt", () => {
    const isHeadless = (args) => withPromptFlag("gemini").test(`node /opt/gemini.js ${args}`);
    assert.deepEqual(["--yolo -p Build it", "-m pro --prompt=Build"].map(isHeadless), [true, true]);
    assert.deepEqual(["-i mkdir -p out", "run mkdir -p out", "--yolo"].map(isHeadless), [false, false, false]);
  });
});
