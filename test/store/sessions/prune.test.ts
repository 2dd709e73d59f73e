import assert from "node:assert/strict";
import { existsSync, rmSync, statSync } from "node:fs";
import { closeStop } from "../../../src/features/stops/control";
import { countCalls } from "../../../src/features/live/verdicts";
import { takeAnswers } from "../../../src/features/live/answers";
import { record } from "../../../src/features/named/record";
import { openHome } from "../../../src/store/settings/home";
import { namedActions } from "../../../src/store/named/named-actions";
import { pruneIfDue } from "../../../src/store/sessions/prune";
import { logFile, SessionLog, storedSessions } from "../../../src/store/sessions/session-log";
import { Sandbox } from "../../support/sandbox";
import { HookedSession, times } from "../../support/scenario";
import { ageSession, backdate, call, storeSession } from "../../support/aged";
import { until } from "../../support/wait";

describe("pruning", () => {
  let sandbox, home;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.write(".agent-brake/config.json", '{ "keepMegabytes": 1 }');
    home = openHome(sandbox.env);
  });
  afterEach(() => sandbox.dispose());
  const stored = () => storedSessions(home).map(({ key }) => key.replace("claude.", ""));
  /** A pass that runs out of time leaves no stamp, and the next goes on. */
  const prune = () => until("a whole pass", () => pruneIfDue(home) ?? existsSync(`${home.state}/pruned`));

  it("drops old sessions, but no open stop, waiting answer, named count or snapshot", async () => {
    const logs = ["stopped", "answered"].map((id) => storeSession(home, id, { failures: 3 }));
    closeStop(home, logs[1].session.stop.id, { how: "answer", text: "use ninja" });
    logs[1].append([{ type: "end" }]);
    record(home, "deploy");
    for (const log of [...logs, storeSession(home, "old", { passes: 20 })]) ageSession(log, 400);
    ageSession(storeSession(home, "recent"), 29);
    const kept = ["snapshots/a.tmp", "archive/a", "backups/a"].map((file) => sandbox.write(`.agent-brake/${file}`, ""));
    const litter = sandbox.write(".agent-brake/state/checkpoints/x.json.1.tmp", "");
    for (const file of [...kept, litter, `${home.state}/brake/deploy.json`]) backdate(file, 400);
    await prune();
    assert.deepEqual(stored().sort(), ["answered", "recent", "stopped"]);
    assert.deepEqual([...kept, litter].map(existsSync), [true, true, true, false]);
    assert.equal(namedActions(home)[0].count, 1);
    assert.equal(takeAnswers(new SessionLog(home, logs[1].key), undefined)[0], "use ninja");
  });

  it("drops the oldest first when there is too much", async () => {
    for (let i = 0; i < 40; i++) ageSession(storeSession(home, `s${i}`, { passes: 150 }), 1 + i / 10);
    await prune();
    const left = stored();
    assert.deepEqual(
      left,
      times(left.length, (i) => `s${i}`),
    );
    const bytes = left.reduce((sum, id) => sum + statSync(logFile(home, `claude.${id}`)).size, 0);
    assert.ok(bytes > 2 ** 19 && bytes < 2 ** 20, `${bytes} bytes`);
  });

  it("shortens a long session's log, which still holds its streak", async () => {
    const log = storeSession(home, "long", { passes: 1000, failures: 2 });
    const before = JSON.stringify(log.session);
    await prune();
    assert.ok(statSync(logFile(home, log.key)).size < 2 ** 16);
    rmSync(`${home.state}/checkpoints`, { recursive: true });
    assert.deepEqual(JSON.parse(JSON.stringify(new SessionLog(home, log.key).session)), JSON.parse(before));
    countCalls(log, [call("make")], undefined);
    assert.equal(log.session.stop.count, 3);
    assert.match(sandbox.brake("explain", log.session.stop.id).stdout, /no rule/);
  });

  it("is done by a prompt's hook once an hour, and never by a tool call's", async () => {
    const session = new HookedSession(sandbox);
    ageSession(storeSession(home, "old"), 31);
    await session.pass();
    assert.ok(stored().includes("old"));
    await until("the prompt to prune", async () => (await session.prompt("go")) ?? existsSync(`${home.state}/pruned`));
    assert.ok(!stored().includes("old"));
    ageSession(storeSession(home, "older"), 32);
    await session.prompt("again");
    assert.ok(stored().includes("older"));
  });
});
