import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { SessionLog } from "../../../src/store/sessions/session-log";
import { openHome } from "../../../src/store/settings/home";
import { agentProcess } from "../../../src/system/processes/processes";
import { Sandbox } from "../../support/sandbox";
import { contextOf, HookedSession } from "../../support/scenario";

describe("an answer", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const ANSWER = "Use ninja.";
  const answer = () => assert.equal(sandbox.brake("answer", sandbox.status().stops[0].id, ANSWER).status, 0);
  const timesIn = (reply) => (contextOf(reply) ?? reply?.context ?? "").split(ANSWER).length - 1;
  async function stopped(id) {
    const session = new HookedSession(sandbox, id);
    await session.prompt("Build it.");
    await (
      await session.loop()
    ).reply;
    return session;
  }

  it("is given again after a request that failed, and never after a response", async () => {
    const session = await stopped("s");
    answer();
    assert.equal(timesIn(await session.prompt("Go on.")), 1);
    assert.equal(timesIn(await session.prompt("Go on, please.")), 1);
    assert.equal(timesIn(await session.pass()), 0);
    assert.equal(timesIn(await session.prompt("Next.")), 0);
    assert.deepEqual(readdirSync(sandbox.path(".agent-brake/state/answers")), []);
  });

  it("is not lost with a hook that was killed before it printed", async () => {
    const session = await stopped("s");
    answer();
    const log = new SessionLog(openHome(sandbox.env), "claude.s");
    const hook = agentProcess(spawnSync("true").pid);
    log.append([{ type: "offer", answer: log.session.undelivered[0].entry, hook }]);
    assert.doesNotMatch(sandbox.brake("log").stdout, /deliver/);
    assert.deepEqual([timesIn(await session.pass()), timesIn(await session.pass())], [1, 0]);
  });

  it("is repeated to a model that has lost our texts, as when OpenCode restarts", () => {
    const send = (fields) => {
      const input = JSON.stringify({ session_id: "s", hook_event_name: "step", calls: [], ...fields });
      return JSON.parse(sandbox.call(["hook", "opencode"], { input }).stdout || "{}");
    };
    const ran = (exit) => [
      { tool: "bash", state: { status: "completed", input: { command: "make" }, output: "error", metadata: { exit } } },
    ];
    for (let i = 0; i < 3; i++) send({ calls: ran(2) });
    answer();
    const steps = [{ uninstructed: true }, { calls: ran(0) }, { uninstructed: true }, {}];
    assert.deepEqual(steps.map(send).map(timesIn), [1, 0, 1, 0]);
  });

  describe("to a parked job", () => {
    let early;
    const begin = async (id) => {
      const session = new HookedSession(sandbox, id);
      return Object.assign(session, { opening: await session.prompt("Build it.") });
    };
    const finish = async (session) => {
      await session.pass();
      await session.send("Stop");
    };
    beforeEach(async () => {
      sandbox.env.BRAKE_JOB = "nightly";
      early = await begin("early");
      for (const id of ["first", "second"]) await (await stopped(id)).send("SessionEnd");
    });

    it("goes to each run until a model has responded to it", async () => {
      answer();
      const outage = await begin("outage");
      await outage.send("SessionEnd");
      const next = await begin("next");
      await finish(next);
      assert.deepEqual(
        [outage, next, await begin("last")].map(({ opening }) => timesIn(opening)),
        [1, 1, 0],
      );
    });

    it("outlives a run that began earlier and ends well", async () => {
      answer();
      await finish(early);
      assert.equal(timesIn((await begin("next")).opening), 1);
    });

    it("is not undone by such a run if it was Stop Agent", async () => {
      sandbox.brake("stop", sandbox.status().stops[0].id);
      await finish(early);
      assert.match((await begin("next")).opening.stopReason, /is parked/);
    });
  });
});
