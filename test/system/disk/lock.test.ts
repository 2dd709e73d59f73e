import assert from "node:assert/strict";
import { existsSync, utimesSync } from "node:fs";
import { withLock } from "../../../src/system/disk/lock";
import { agentProcess } from "../../../src/system/processes/processes";
import { Sandbox } from "../../support/sandbox";

describe("a lock", () => {
  let sandbox, file;
  beforeEach(() => {
    sandbox = new Sandbox();
    file = sandbox.path("lock");
  });
  afterEach(() => sandbox.dispose());
  const age = (seconds) => utimesSync(file, Date.now() / 1000 - seconds, Date.now() / 1000 - seconds);
  const take = (longestWait?) => withLock(file, () => "taken", longestWait);

  it("stays with a slow holder that is alive, and the waiter says why it gave up", () => {
    withLock(file, () => {
      age(60);
      assert.throws(() => take(200), /another brake process is holding .*lock/);
      assert.ok(existsSync(file));
    });
    assert.equal(take(), "taken");
  });

  it("stays with a slow holder in another container", () => {
    sandbox.write(file, JSON.stringify({ pid: sandbox.run("true", []).pid, scope: "another" }));
    age(60);
    assert.throws(() => take(200), /is holding/);
  });

  it("is taken from a holder that has exited, however new it is", () => {
    sandbox.write(file, JSON.stringify(agentProcess(sandbox.run("true", []).pid)));
    assert.equal(take(), "taken");
    assert.ok(!existsSync(file));
  });

  it("is taken when it names nobody, or is so old that the id must be another process's", () => {
    sandbox.write(file, "");
    age(6);
    assert.equal(take(), "taken");
    sandbox.write(file, JSON.stringify(agentProcess(process.pid)));
    age(3600);
    assert.equal(take(), "taken");
  });
});
