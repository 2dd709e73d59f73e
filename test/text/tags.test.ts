import assert from "node:assert/strict";
import { stoppedByUserText, stoppedText } from "../../src/features/status/stop-text";
import { stopToldIn, tagKindOf } from "../../src/text/tags";
import { Sandbox } from "../support/sandbox";

describe("our own messages, read back", () => {
  const stop = { id: "0a", at: 0, since: 0, key: "k", action: "gh auth login", error: "bad credentials", count: 1 };
  const told = (text) => [stopToldIn(text)?.reason, stopToldIn(text)?.error];

  it("knows a stop by its tag, however it is worded", () => {
    for (const text of [stoppedText({ ...stop, reason: "auth" }), stoppedByUserText({ ...stop, reason: "auth" })]) {
      const reworded = text.replace(
        /Stopped:|The user stopped the agent after|the sign-in|failed with/g,
        "other words",
      );
      assert.deepEqual(told(`Agent execution stopped: ${reworded}`), ["auth", "bad credentials"]);
    }
  });

  it("takes no tag from a command that the message quotes", () => {
    const text = stoppedText({ ...stop, reason: "cycle", action: "echo [brake:stop auth]" });
    assert.equal(stopToldIn(text).reason, "cycle");
  });

  it("takes no other message of ours for a stop", () => {
    assert.equal(stopToldIn("[Agent Brake] This call was not made."), undefined);
  });

  it("tags every line of check, record and reset", () => {
    const sandbox = new Sandbox();
    const tags = (...args) => {
      const lines = sandbox
        .brake(...args, "deploy")
        .stdout.trim()
        .split("\n");
      return lines.map((line) => tagKindOf(/\[brake:\w+\]/.exec(line)?.[0] ?? ""));
    };
    try {
      assert.deepEqual(tags("check"), ["note", "go"]);
      assert.deepEqual([tags("record"), tags("record")], Array(2).fill(["note", "note"]));
      assert.deepEqual(tags("record"), ["note", "stop"]);
      assert.deepEqual(tags("reset"), ["reset"]);
    } finally {
      sandbox.dispose();
    }
  });
});
