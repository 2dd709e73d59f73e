import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { BRAKE, Sandbox } from "../support/sandbox";
import { times } from "../support/scenario";
import { failure, longSession, writeTranscript } from "../support/transcripts";
import { until } from "../support/wait";

describe("brake audit", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("reads a transcript that is larger than its whole heap", () => {
    writeTranscript(sandbox, "claude", "long", longSession(64));
    const { stdout, stderr } = sandbox.run(process.execPath, ["--max-old-space-size=24", BRAKE, "audit", "--json"]);
    assert.equal(JSON.parse(stdout || "{}").tokens, 300, stderr);
  });

  (process.platform === "linux" ? it : it.skip)(
    "shows its progress, and at Ctrl+C what it has found so far",
    async () => {
      const long = writeTranscript(sandbox, "claude", "long", longSession(16));
      for (let n = 0; n < 300; n++) symlinkSync(long, long.replace("long", `copy-${n}`));
      writeTranscript(sandbox, "codex", "latest", times(3, failure("cargo build")));
      const onTerminal = sandbox.start("script", ["-qec", `exec node '${BRAKE}' audit`, "/dev/null"], { input: null });
      await until("progress", () => onTerminal.stdout.includes("File 2 of 302"));
      onTerminal.child.stdin.write("\x03");
      const { status, stdout } = await onTerminal.done;
      assert.equal(status, 130);
      assert.match(stdout, /Cancelled, so this is only a part[^]*“cargo build” failed 3 times/);
    },
  );
});
