import assert from "node:assert/strict";
import { openSession } from "../../../src/features/live/effects";
import { Overview } from "../../../src/features/status/overview";
import { endsWithEnd } from "../../../src/store/sessions/session-log";
import { openHome } from "../../../src/store/settings/home";
import { setTrust } from "../../../src/store/settings/acceptance";
import { storeSession } from "../../support/aged";
import { Sandbox } from "../../support/sandbox";

describe("the overview", () => {
  let sandbox, home;
  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
  });
  afterEach(() => sandbox.dispose());

  it("passes over a session that has ended, and finds it again when it is resumed", () => {
    const log = storeSession(home, "one", { passes: 2 });
    log.append([{ type: "end" }]);
    assert.ok(endsWithEnd(home, log.key));
    assert.deepEqual(new Overview(home).status().sessions, []);
    log.append([{ type: "prompt", text: "end" }]);
    assert.equal(new Overview(home).status().sessions[0].prompt, "end");
  });

  it("reads a project's settings anew for each look", () => {
    const config = '{ "holdMinutes": 7 }';
    sandbox.write(`${sandbox.project}/.agent-brake/config.json`, config);
    openSession(home, { agent: "claude", session: "one", cwd: sandbox.project });
    const overview = new Overview(home);
    assert.notEqual(overview.liveLogs()[0].config.holdMinutes, 7);
    setTrust(home, sandbox.project, { config });
    assert.equal(overview.liveLogs()[0].config.holdMinutes, 7);
  });
});
