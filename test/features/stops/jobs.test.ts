import assert from "node:assert/strict";
import { openSession } from "../../../src/features/live/effects";
import { stopsOf } from "../../../src/features/status/status";
import { updateJob } from "../../../src/store/sessions/jobs";
import { SessionLog } from "../../../src/store/sessions/session-log";
import { openHome } from "../../../src/store/settings/home";
import { Sandbox } from "../../support/sandbox";
import { attend, contextOf, HookedSession, refusalOf, times } from "../../support/scenario";
import { configure, observe, passing } from "../../support/spending";

describe("a recurring job", () => {
  let sandbox, runs;
  beforeEach(() => {
    sandbox = new Sandbox();
    sandbox.env.BRAKE_JOB = "nightly";
    runs = 0;
  });
  afterEach(() => sandbox.dispose());
  const PROMPT = { type: "prompt", text: "Back it up." };
  const run = (...lines) => observe(sandbox, `run-${++runs}`, [PROMPT, ...lines]);
  const failingRun = (output = "error: the disk is not mounted", input = "backup") =>
    run(...times(3, { tool: "shell", input, exitCode: 1, output })).at(-1).stop;
  const isParked = () => run()[0].stop !== null;
  const park = () => [failingRun(), failingRun(undefined, "backup --all")];
  const nextDay = () => updateJob(openHome(sandbox.env), "nightly", (job) => ({ ...job, triedOn: "2020-01-01" }));

  it("is parked after two runs on one error, with one stop however often it runs", () => {
    const [, second] = park();
    assert.deepEqual([run()[0].stop, observe(sandbox, "looks", [])[0].stop], [second, second]);
    const { stops, inbox } = sandbox.status();
    assert.deepEqual([stops.map(({ id }) => id), inbox.map(({ kind }) => kind)], [[second.id], ["parked-job"]]);
    assert.match(sandbox.brake("status").stdout, /“nightly” is parked/);
    assert.equal(observe(sandbox, "another", [PROMPT], { BRAKE_JOB: "weekly" })[0].stop, null);
  });

  it("shows no stop that its hook is about to write into the job, unless that hook has died", () => {
    const home = openHome(sandbox.env);
    const shownAfter = (age) => {
      const { key } = openSession(home, { agent: "claude", session: `run-${age}`, job: "nightly" });
      const log = new SessionLog(home, key);
      const evidence = { reason: "limit", key: "k", action: "backup", error: "no disk", count: 3, since: 0 };
      log.append([{ type: "stop", stop: { ...evidence, id: `after-${age}`, at: Date.now() - age } }]);
      return stopsOf(home, [log], []).map(({ id }) => id);
    };
    assert.deepEqual([shownAfter(0), shownAfter(60_000)], [[], ["after-60000"]]);
  });

  it("is not parked by two different errors, nor with a good run between", () => {
    failingRun();
    failingRun("error: permission denied");
    assert.equal(run(passing())[0].stop, null);
    failingRun("error: permission denied");
    assert.equal(isParked(), false);
  });

  it("gets one run a day, and a good one unparks it", () => {
    park();
    nextDay();
    assert.equal(failingRun().reason, "limit");
    assert.equal(isParked(), true);
    nextDay();
    assert.equal(run(passing(), { type: "turn-end" }).at(-1).stop, null);
    assert.deepEqual([sandbox.status().stops, sandbox.status().inbox, isParked()], [[], [], false]);
  });

  it("takes an answer under the id that any of its runs printed, and gives it to the next run alone", () => {
    const [first] = park();
    assert.match(sandbox.brake("answer", first.id, "Use /mnt/spare.").stdout, /next run/);
    assert.deepEqual(sandbox.status().stops, []);
    assert.deepEqual([run()[0].answer, run()[0].answer], ["Use /mnt/spare.", null]);
  });

  it("stays parked after Stop Agent, until Continue or a reset", () => {
    const { id } = failingRun();
    sandbox.brake("halt", id);
    assert.deepEqual([isParked(), sandbox.status().stops, sandbox.status().inbox[0].kind], [true, [], "parked-job"]);
    sandbox.brake("continue", id);
    assert.equal(isParked(), false);
    park();
    sandbox.brake("reset", "nightly");
    assert.equal(isParked(), false);
  });

  it("is parked by its turn's budget, but not by the day's", () => {
    configure(sandbox, { budget: { day: { calls: 1 } } });
    times(3, () => run(passing()));
    configure(sandbox, { budget: { turn: { calls: 2 } } });
    assert.deepEqual(
      times(3, () => run(passing(), passing())[0].stop?.reason),
      [undefined, undefined, "budget"],
    );
  });

  it("is never held, keeps its stop after the run, and ends at its prompt once parked", async () => {
    await attend(sandbox);
    for (const id of ["one", "two"]) {
      const session = new HookedSession(sandbox, id);
      await session.prompt("Back it up.");
      assert.equal((await (await session.loop()).reply).continue, false);
      await session.send("SessionEnd");
      assert.equal(sandbox.status().stops.length, 1);
    }
    const third = new HookedSession(sandbox, "three");
    const { stopReason } = await third.prompt("Back it up.");
    assert.match(refusalOf(await third.before("make")), /“nightly” is parked/);
    assert.match(refusalOf(await third.before("brake reset nightly")), /only the user/);
    await third.send("SessionEnd");
    assert.equal(sandbox.brake("answer", /answer (\w+) TEXT/.exec(stopReason)[1], "Use ninja.").status, 0);
    assert.match(contextOf(await new HookedSession(sandbox, "four").prompt("Back it up.")), /answered:\s+Use ninja\./);
  });
});
