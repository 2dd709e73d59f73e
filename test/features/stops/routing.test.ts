import assert from "node:assert/strict";
import { closeStop } from "../../../src/features/stops/control";
import { Overview } from "../../../src/features/status/overview";
import { claimNotification } from "../../../src/features/stops/routing";
import { Watcher } from "../../../src/store/presence/watchers";
import { openHome } from "../../../src/store/settings/home";
import { forgetShowings } from "../../../src/store/presence/notices";
import { Sandbox } from "../../support/sandbox";
import { storeSession } from "../../support/aged";

describe("notifying", () => {
  let sandbox;
  before(() => (sandbox = new Sandbox()));
  after(() => sandbox.dispose());

  it("does not repeat a stop that a quicker window has seen close", () => {
    const home = openHome(sandbox.env);
    const slow = new Watcher(home);
    storeSession(home, "s", { failures: 3 });
    const [stop] = new Overview(home).status().stops;
    slow.beat({ folders: [], focused: true });
    assert.equal(claimNotification(home, stop, slow.id), true);
    closeStop(home, stop.id, { how: "continue" });
    forgetShowings(home, stop.id);
    assert.equal(claimNotification(home, stop, slow.id), false);
  });
});
