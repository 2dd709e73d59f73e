import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { Bridge } from "../../../src/agents/kit/plugin-bridge";
import { Sandbox } from "../../support/sandbox";

(process.platform === "win32" ? describe.skip : describe)("a plugin's bridge", () => {
  const caller = { session: "one" };
  const STEP = { type: "step", calls: [], uninstructed: false };
  let sandbox, bridge;

  function hookDoes(script) {
    sandbox.write("launcher", `#!/bin/sh\n${script}\n`);
    chmodSync(sandbox.path("launcher"), 0o755);
  }

  /** The responses that the next event carries. */
  async function carried() {
    hookDoes("cat");
    return (await bridge.ask(caller, { type: "end" })).usage;
  }

  beforeEach(() => {
    sandbox = new Sandbox();
    Object.assign(globalThis, { BRAKE_AGENT: "opencode", BRAKE_LAUNCHER: sandbox.path("launcher") });
    bridge = new Bridge(() => undefined);
    bridge.spent(caller, { input: 100, output: 0 });
  });
  afterEach(() => {
    delete globalThis.BRAKE_AGENT;
    delete globalThis.BRAKE_LAUNCHER;
    sandbox.dispose();
  });

  it("sends a response again, under its id, until a hook has lived to take it", async () => {
    hookDoes(`cat > "${sandbox.path("payload")}"; kill $$`);
    await bridge.ask(caller, STEP);
    const { usage } = JSON.parse(sandbox.read("payload"));
    assert.match(usage[0].id, /./);
    assert.deepEqual([await carried(), await carried()], [usage, []]);
  });

  it("keeps a response whose step the user has interrupted", async () => {
    hookDoes("exec sleep 60");
    const turn = new AbortController();
    void bridge.ask(caller, STEP, turn.signal);
    turn.abort();
    void bridge.ask(caller, STEP, turn.signal);
    assert.equal((await carried()).length, 1);
  });

  it("reports a turn's end from outside the agent's process group, and holds from inside it", async () => {
    hookDoes(`if kill -0 -$$ 2>/dev/null; then echo '{"context":"outside"}'; else echo '{"context":"inside"}'; fi`);
    assert.equal((await bridge.ask(caller, { type: "turn-end", mute: true })).context, "outside");
    assert.equal((await bridge.ask(caller, STEP, new AbortController().signal)).context, "inside");
  });
});
