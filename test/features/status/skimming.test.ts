import assert from "node:assert/strict";
import { countCalls } from "../../../src/features/live/verdicts";
import { Overview } from "../../../src/features/status/overview";
import { sessionStatus } from "../../../src/features/status/status";
import { SessionLog } from "../../../src/store/sessions/session-log";
import { openHome } from "../../../src/store/settings/home";
import { call, storeSession } from "../../support/aged";
import { Sandbox } from "../../support/sandbox";

describe("a status that passes over uneventful calls", () => {
  let sandbox, written, overview;
  beforeEach(() => {
    sandbox = new Sandbox();
    written = storeSession(openHome(sandbox.env), "one", { passes: 3 });
    overview = new Overview(written.home);
  });
  afterEach(() => sandbox.dispose());
  const readWhole = () => new SessionLog(written.home, written.key);
  const counts = () => overview.status().actions.map(({ count }) => count);

  it("shows the session as a whole reading does", () => {
    assert.deepEqual(overview.status().sessions, [sessionStatus(readWhole())]);
    assert.equal(overview.status().sessions[0].phase, "working");
  });

  it("follows a failure that comes later, and the success that ends it", () => {
    assert.deepEqual(counts(), []);
    countCalls(written, [call("make")], undefined);
    assert.deepEqual(counts(), [1]);
    assert.deepEqual(overview.liveLogs()[0].session, readWhole().session);
    countCalls(written, [call("make", true)], undefined);
    assert.deepEqual(counts(), []);
    assert.deepEqual(new Overview(written.home).status().actions, []);
  });

  it("reads all of the log before it writes, so that no checkpoint lacks a call", () => {
    const [log] = overview.liveLogs();
    log.append([{ type: "postpone", text: "x".repeat(5000) }]);
    assert.equal(readWhole().session.histories[0].history.calls, 3);
  });
});
