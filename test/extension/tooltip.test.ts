import assert from "node:assert/strict";
import { tooltip } from "../../src/extension/status/tooltip";
import { Overview } from "../../src/features/status/overview";
import { openHome } from "../../src/store/settings/home";
import { Sandbox } from "../support/sandbox";
import { StoredSession } from "../support/stored";

describe("the status bar's hover", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("says that nothing fails only of a session that is not stopped", () => {
    new StoredSession(sandbox, "healthy", { agent: "codex", at: Date.now() - 60_000 }).pass("ls");
    // A stop for calls that succeed has no failing action beside it.
    const cycling = new StoredSession(sandbox, "cycling", { at: Date.now() - 60_000 });
    for (let n = 0; n < 30 && !cycling.stop; n++) cycling.pass("cat notes.txt", { output: "the same", seconds: 1 });
    const home = openHome(sandbox.env);
    const hover = tooltip(new Overview(home).status(), home, "STOP", { connected: [], terminals: [] }).replaceAll(
      "\\",
      "",
    );
    const lines = (agent) => hover.split("\n").filter((line) => line.includes(agent));
    assert.deepEqual(lines("Codex"), ["- Codex in project: nothing failing"]);
    assert.equal(lines("Hermes").length, 1);
    assert.match(lines("Hermes")[0], /^- STOP/);
  });
});
