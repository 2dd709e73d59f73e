import assert from "node:assert/strict";
import { SessionLog } from "../../../src/store/sessions/session-log";
import { openHome } from "../../../src/store/settings/home";
import { Sandbox } from "../../support/sandbox";
import { attend, contextOf, HookedSession } from "../../support/scenario";
import { until } from "../../support/wait";

describe("nothing is lost without a word", () => {
  let sandbox, session;
  beforeEach(() => (session = new HookedSession((sandbox = new Sandbox()))));
  afterEach(() => sandbox.dispose());
  const signIn = (agent_id) =>
    session.fail("docker login", "Error: unauthorized: incorrect username or password", { agent_id });

  it("opens a second subagent's stop beside the first, and gives each its own answer", async () => {
    const watch = await attend(sandbox);
    const a = await session.loop("make", undefined, { agent_id: "a" });
    const first = await watch.nextStop();
    const b = signIn("b");
    const second = await watch.nextStop(first);
    assert.deepEqual([first.reason, second.reason], ["limit", "auth"]);
    sandbox.brake("answer", first.id, "Skip the build.");
    assert.match(contextOf(await a.reply), /Skip the build\./);
    assert.deepEqual(
      sandbox.status().stops.map(({ id }) => id),
      [second.id],
    );
    sandbox.brake("answer", second.id, "I have signed in.");
    assert.match(contextOf(await b), /I have signed in\./);
  });

  it("closes both stops with Stop Agent", async () => {
    await signIn("a");
    await signIn("b");
    const { stops } = sandbox.status();
    assert.equal(stops.length, 2);
    sandbox.brake("halt", stops[1].id);
    assert.deepEqual(sandbox.status().stops, []);
    assert.equal((await session.pass()).continue, false);
  });

  it("shows an exception in the engine as a fault, logs it once, and counts on", async () => {
    await session.fail();
    const home = openHome(sandbox.env);
    const config = new Proxy(home.config, { get: () => assert.fail("a bug in a rule") });
    for (let reads = 0; reads < 2; reads++) new SessionLog({ ...home, config }, `claude.${session.id}`);
    await signIn(undefined);
    const { fault, stops } = sandbox.status();
    assert.match(fault, /was not counted: a bug in a rule/);
    assert.equal(stops.length, 1);
    assert.equal(sandbox.read(".agent-brake/faults.log").trim().split("\n").length, 1);
  });

  it("lets a held agent go when the state is deleted, and shows a fault until the doctor has run", async () => {
    const watch = await attend(sandbox);
    const { reply } = await session.loop();
    await watch.nextStop();
    await sandbox.remove(".agent-brake/state");
    assert.notEqual((await reply)?.continue, false);
    await session.pass();
    await until("the fault to show", () => /deleted or damaged while an agent was held/.test(watch.latest().fault));
    sandbox.brake("connect", "claude");
    sandbox.brake("doctor");
    assert.ok(!sandbox.status().fault);
  });
});
