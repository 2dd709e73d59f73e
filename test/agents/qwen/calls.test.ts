import assert from "node:assert/strict";
import { callOf } from "../../../src/agents/qwen/calls";
import { firstStop } from "../../brake/story";

const ran = (output, code) =>
  callOf(
    "run_shell_command",
    { command: "sh build.sh" },
    {
      error: `Command: sh build.sh\nDirectory: (root)\nOutput: ${output}\nError: (none)\nExit Code: ${code}\nSignal: (none)`,
    },
  );

describe("a command of Qwen Code's", () => {
  it("is stopped at its third failure, whichever output Qwen Code has lost", () => {
    for (const lost of [0, 1, 2]) {
      const calls = [0, 1, 2].map((i) => ran(i === lost ? "(empty)" : "error: cannot find module left-pad", 3));
      assert.equal(firstStop(calls), "limit at 3");
    }
  });

  it("has an empty output if it succeeds in silence", () => {
    assert.equal(ran("(empty)", 0).output, "");
  });
});
