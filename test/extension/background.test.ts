import assert from "node:assert/strict";
import { join } from "node:path";
import { StatusFeed } from "../../src/extension/background/status-feed";
import { Thread } from "../../src/extension/background/thread";
import { isWatched } from "../../src/store/presence/watchers";
import { openHome } from "../../src/store/settings/home";
import { backdate, storeSession } from "../support/aged";
import { ROOT, Sandbox } from "../support/sandbox";
import { until } from "../support/wait";

const DIST = join(ROOT, "dist");

describe("the extension's threads", () => {
  let sandbox, home, running;
  beforeEach(() => (home = openHome((sandbox = new Sandbox()).env)));
  afterEach(() => {
    running.dispose();
    sandbox.dispose();
  });

  function feedFrom(dist) {
    const windowInfo = () => ({ folders: [], focused: true });
    return (running = new StatusFeed(home, dist, () => undefined, windowInfo));
  }

  it("bring back a task's result or its error, and go on after an error", async () => {
    running = new Thread(DIST, sandbox.env);
    await assert.rejects(running.run("connect", "nobody", DIST), /cannot connect nobody/);
    storeSession(home, "one", { failures: 2 });
    assert.equal(await running.run("reset", "make"), true);
    assert.equal(await running.run("reset", "make"), false);
  });

  it("bring a change on disk unasked, and attend until the window closes", async () => {
    storeSession(home, "one", { failures: 1 });
    const feed = feedFrom(DIST);
    await feed.update();
    assert.deepEqual([feed.status.actions.length, feed.isWatcher, isWatched(home)], [1, true, true]);
    storeSession(home, "two", { failures: 2 });
    await until("the second session's failures", () => feed.status.actions[0].count === 2);
    feed.dispose();
    assert.equal(isWatched(home), false);
  });

  it("show only the latest of the news that has piled up", async () => {
    const shown = [];
    running = new StatusFeed(
      home,
      DIST,
      (status) => shown.push(status),
      () => ({ folders: [], focused: true }),
    );
    for (const status of ["first", "second", undefined]) running.hear({ status, isWatcher: true });
    await until("the news", () => shown.length > 0);
    assert.deepEqual(shown, ["second"]);
  });

  it("go on watching while a look takes long", async () => {
    const feed = feedFrom(DIST);
    await feed.start();
    feed.thread.run = () => new Promise(() => undefined);
    backdate(sandbox.path(`.agent-brake/state/attendants/${feed.watcher.id}`), 1);
    await until("a heartbeat", () => isWatched(home));
    assert.equal(feed.status.fault, undefined);
  });

  it("show a fault, and hold no agent, when the thread cannot start", async () => {
    const feed = feedFrom(sandbox.dir);
    feed.watcher.beat();
    await feed.update();
    assert.match(feed.status.fault.message, /The status cannot be read: Cannot find module/);
    assert.deepEqual([feed.isWatcher, isWatched(home)], [false, false]);
  });
});
