import assert from "node:assert/strict";
import { playSystemSound } from "../../src/extension/timeline/system-sound";
import { Sandbox } from "../support/sandbox";

describe("the system's sound", () => {
  it("is played by the first player that works, and says when none does", async () => {
    const sandbox = new Sandbox();
    const env = { PATH: sandbox.path("bin"), HOME: sandbox.home };
    try {
      sandbox.write("bin/paplay", "#!/bin/sh\nexit 1\n", 0o755);
      assert.equal(await playSystemSound(env, "linux"), false);
      sandbox.write("bin/canberra-gtk-play", '#!/bin/sh\necho "$@" > "$HOME/played"\n', 0o755);
      assert.equal(await playSystemSound(env, "linux"), true);
      assert.equal(sandbox.read("played"), "--id dialog-warning\n");
    } finally {
      sandbox.dispose();
    }
  });
});
