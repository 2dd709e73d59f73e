import assert from "node:assert/strict";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { HookedSession } from "../../support/scenario";

(process.platform === "linux" ? describe : describe.skip)("a headless Claude Code that ends at a stop", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  /** A shell stands in for Claude Code, with its stderr sent as `redirection` says. The hook's own is kept apart. */
  async function endWith(redirection) {
    const session = new HookedSession(sandbox);
    await (
      await session.loop()
    ).reply;
    sandbox.write("end.json", session.payload("SessionEnd"));
    sandbox.write(
      "claude.sh",
      '(CLAUDE_PID=$$ node "$1" hook claude <~/end.json 2>~/hook); echo $? >~/status; echo later >&2',
    );
    const env = { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" };
    sandbox.run("/bin/sh", ["-c", `sh ~/claude.sh "$0" ${redirection}`, BRAKE], { env });
    return ["log", "hook", "status"].map((file) => sandbox.read(file));
  }

  for (const redirection of ["2>>~/log", "2>&1 | cat >~/log"])
    it(`says why in its own line, and fails no hook, under ${redirection}`, async () => {
      const [log, ...ofHook] = await endWith(redirection);
      assert.match(log, /^\[Agent Brake\] Stopped: “make” failed 3 times.*\nlater\n$/);
      assert.deepEqual(ofHook, ["", "0\n"]);
    });

  it("says it through a failing hook where its line would be overwritten", async () => {
    const [log, hook, status] = await endWith("2>~/log");
    assert.deepEqual([log, status], ["later\n", "75\n"]);
    assert.match(hook, /^This is no crash.*\n\[Agent Brake\] Stopped: /);
  });
});
