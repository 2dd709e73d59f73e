import assert from "node:assert/strict";
import { openSession } from "../../../src/features/live/effects";
import { stopsOf } from "../../../src/features/status/status";
import { storedJobs, updateJob } from "../../../src/store/sessions/jobs";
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
  const nextDay = () =>
    updateJob(openHome(sandbox.env), storedJobs(openHome(sandbox.env))[0].id, (job) => ({
      ...job,
      triedOn: "2020-01-01",
    }));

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

  it("is another job in another project, which a reset here leaves alone", async () => {
    const other = sandbox.path("blog");
    park();
    assert.equal(await new HookedSession(sandbox, "blog-0", other).before("ls"), undefined);
    for (const id of ["blog-1", "blog-2"]) await (await new HookedSession(sandbox, id, other).loop()).reply;
    assert.match(sandbox.call(["reset", "nightly"], { cwd: sandbox.home }).stderr, /2 jobs have that name/);
    assert.equal(sandbox.brake("reset", "nightly").status, 0);
    assert.deepEqual(
      sandbox.status().inbox.map(({ kind, folder }) => [kind, folder]),
      [["parked-job", other]],
    );
    assert.equal(isParked(), false);
  });

  it("stays parked if version 0.2 stored it, under its name alone", () => {
    park();
    const home = openHome(sandbox.env);
    const [{ id, ...job }] = storedJobs(home);
    updateJob(home, id, () => undefined);
    updateJob(home, "nightly", () => ({ ...job, origin: { ...job.origin, jobId: undefined } }));
    assert.equal(isParked(), true);
    assert.equal(sandbox.brake("continue", job.stop.id).status, 0);
    assert.equal(isParked(), false);
  });

  it("goes by the name that Hermes has for it", () => {
    sandbox.write(".hermes/cron/jobs.json", JSON.stringify({ jobs: [{ id: "7ef6feb3fb89", name: "每日報告" }] }));
    const input = JSON.stringify({
      hook_event_name: "post_tool_call",
      session_id: "cron_7ef6feb3fb89_20260302_030000",
      tool_name: "terminal",
      tool_input: { command: "make" },
      extra: { result: JSON.stringify({ output: "error: no disk", exit_code: 2 }) },
    });
    times(3, () => sandbox.call(["hook", "hermes"], { input }));
    assert.match(sandbox.brake("status").stdout, /the job “每日報告” was stopped/);
    for (const name of ["每日報告", "7ef6feb3fb89"]) assert.equal(sandbox.brake("stopped", "--job", name).status, 2);
    assert.match(sandbox.brake("reset", "每日報告").stdout, /is reset/);
    assert.deepEqual(sandbox.status().stops, []);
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
