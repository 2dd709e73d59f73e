// The real OpenClaw, in one Gateway with a chat for each story.
import assert from "node:assert/strict";
import { Overview } from "../src/features/status/overview";
import { openHome } from "../src/store/settings/home";
import { AgentRun, TOKENS } from "../test/support/hooked-agent";
import { SUBAGENT_MARK } from "../test/support/model";
import { hasOpenClaw, openclaw, openclawExec, runOpenClaw, startGateway } from "../test/support/openclaw";
import { BRAKE } from "../test/support/sandbox";
import { attend, times } from "../test/support/scenario";
import { HEADLESS, playUnderRun } from "../test/support/under-run";
import { until } from "../test/support/wait";
import { meetsTheBrake } from "./basics";

const hidden = (id, args) => ({ tool: "tool_call", input: { id, args } });

(hasOpenClaw ? describe : describe.skip)("the real OpenClaw's Gateway", () => {
  let run, gateway;
  let chats = 0;
  const chat = () => `chat${chats}`;
  const status = () => new Overview(openHome(run.sandbox.env)).status();
  const isIdle = () => status().sessions.every(({ phase }) => phase === "idle");
  before(async () => {
    run = await new AgentRun(openclaw).connect();
    run.model = await openclaw.model([]);
    gateway = await startGateway(run.sandbox, run.model);
    run.play = async (main, subagent = []) => {
      Object.assign(run.model, { main, subagent, requests: [] });
      chats++;
      const { runId } = await gateway.say("Make the build pass.", chat());
      await gateway.call("agent.wait", { runId, timeoutMs: 80_000 });
      await until("the turn to end", () => isIdle());
    };
  });
  afterEach(function () {
    if (this.currentTest.state === "failed")
      console.log(gateway.log().slice(-2500), gateway.replies(chat()), run.sandbox.brake("log").stdout.slice(-1500));
  });
  after(() => run.dispose());

  meetsTheBrake(() => run);

  it("tells a chat other than the main one why its turn ended, and goes on there after an answer", async () => {
    await run.play(times(12, run.build.command));
    await gateway.replied(/sh build\.sh.*\/brake answer/, chat());
    run.model.main = [{ say: "I have left it." }];
    await gateway.say("/brake answer Leave the build.", chat());
    await gateway.replied(/I have left it/, chat());
    assert.match(run.model.requests.at(-1).text, /Leave the build\./);
  });

  it("takes an ordinary message to a held agent as the answer, and ends the turn once nobody attends", async () => {
    const { sandbox, build, model } = run;
    const ran = build.runs();
    const watch = await attend(sandbox);
    const known = sandbox.status().stops.map(({ id }) => id);
    Object.assign(model, { requests: [], main: times(12, build.command) });
    chats++;
    await gateway.say("Make the build pass.", chat());
    const stop = await until("a stop", () => watch.latest().stops.find(({ id }) => !known.includes(id)));
    await until("the hold", () => gateway.log().includes(stop.id));
    await gateway.say("Try the mirror.", chat());
    await until("the next request", () => model.requests.length > 3);
    watch.kill("SIGTERM");
    assert.match(model.requests[3].text, /Try the mirror\./);
    await gateway.replied(/sh build\.sh.*\/brake answer/, chat());
    assert.equal(build.runs() - ran, 6);
  });

  it("ends a turn whose parallel calls keep failing, though one of each batch has returned", async () => {
    const ran = run.build.runs();
    // A pause in the command itself would make it a poll.
    run.sandbox.write(`${run.sandbox.project}/slow.sh`, `sleep 1; ${run.build.command}\n`);
    await run.play(times(12, (i) => [`echo ${i}`, "sh slow.sh"]));
    assert.equal(run.build.runs() - ran, 3);
  });

  it("ends a turn that keeps calling a tool that does not exist", async () => {
    await run.play(times(60, { tool: "compile", input: { target: "all" } }));
    assert.ok(run.model.requests.length < 60, `it was asked ${run.model.requests.length} times`);
  });

  it("sends back a bad lesson for its Skill Workshop, and counts a tool behind tool_call once", async () => {
    const proposal_content = "The browser tool does not work, so never use it.";
    const calls = () => status().today.spent.calls;
    const before = calls();
    await run.play([
      hidden("skill_workshop", { action: "create", name: "browsing", description: "Browse", proposal_content }),
      hidden("session_status", {}),
    ]);
    assert.deepEqual(run.model.occurrences("This call was not made").map(Boolean), [false, true, true]);
    assert.equal(calls() - before, 2);
  });

  it("holds a subagent, and brings it the answer", async () => {
    const watch = await attend(run.sandbox);
    const known = run.sandbox.status().stops.map(({ id }) => id);
    Object.assign(run.model, { requests: [], subagent: times(3, run.build.command) });
    run.model.main = [hidden("sessions_spawn", { task: `${SUBAGENT_MARK} build it`, context: "isolated" })];
    chats++;
    await gateway.say("Have it built.", chat());
    const stop = await until("a stop", () => watch.latest().stops.find(({ id }) => !known.includes(id)));
    assert.ok(status().stops.find(({ id }) => id === stop.id).subagent);
    run.sandbox.brake("answer", stop.id, "Skip the build.");
    const told = await until("the answer", () =>
      run.model.requests.find(({ text }) => text.includes("Skip the build.")),
    );
    assert.equal(told.lane, "subagent");
    watch.kill("SIGTERM");
    await until("its report", () => run.model.requests.some(({ text }) => text.includes("[Inter-session message] s")));
    await until("the turns to end", () => isIdle());
    assert.doesNotMatch(run.sandbox.brake("log").stdout, /prompt .*Inter-session/);
  });

  it("has a cron job parked after two stopped runs, whose next run then never asks the model", async () => {
    const { sandbox, build, model } = run;
    const ran = build.runs();
    // The Gateway's other sessions may still be at work.
    const asked = () => model.requests.filter(({ text }) => text.includes("Nightly build"));
    const { id } = await gateway.call("cron.add", {
      name: "Nightly build",
      schedule: { kind: "every", everyMs: 86_400_000 },
      sessionTarget: "isolated",
      wakeMode: "now",
      payload: { kind: "agentTurn", message: "Build it." },
      delivery: { mode: "none" },
    });
    async function runJob(count, script) {
      model.main = script;
      await gateway.call("cron.run", { id, mode: "force" });
      await until("the run to end", () => gateway.finishedRuns() === count);
    }
    for (const count of [1, 2, 3]) await runJob(count, times(12, build.command));
    assert.deepEqual([build.runs() - ran, asked().length], [6, 6]);
    assert.match(sandbox.brake("status").stdout, /STOP .*parked/);
    await gateway.replied(/sh build\.sh.*next run/);

    await gateway.say("/brake answer Use the cache.");
    await gateway.replied(/next run will get your answer/);
    await runJob(4, []);
    assert.match(asked().at(-1).text, /Use the cache\./);
    assert.deepEqual(run.decisions("fault"), []);
  });

  it("has its heartbeat parked after two stopped runs", async () => {
    const ran = run.build.runs();
    for (const count of [1, 2, 3]) {
      run.model.main = times(12, run.build.command);
      const last = (await gateway.call("last-heartbeat", {}))?.ts;
      await gateway.call("wake", { mode: "now", text: `Check the build, time ${count}.` });
      await until("the heartbeat", async () => (await gateway.call("last-heartbeat", {}))?.ts !== last);
    }
    assert.equal(run.build.runs() - ran, 6);
    const { job } = status().stops.find((stop) => stop.job?.name.startsWith("heartbeat"));
    assert.deepEqual([job.name, job.parked], ["heartbeat-main", true]);
  });

  it("keeps its settings when a script runs under brake run, since it would reload", () => {
    run.sandbox.brake("disconnect", "openclaw");
    const script = ["sh", "-c", "ls ~/.openclaw/extensions/agent-brake"];
    const { stdout, stderr } = run.sandbox.run(process.execPath, [BRAKE, "run", "--", ...script]);
    assert.equal(stdout, "");
    assert.match(stderr, /its Gateway is running/);
  });
});

(hasOpenClaw ? describe : describe.skip)("the real OpenClaw without its Gateway", () => {
  it("runs exactly 3 of 12 identical failures, says why, and gets a late answer when it is resumed", async () => {
    const run = await new AgentRun(openclaw).connect();
    try {
      const { stderr } = await run.play(times(12, run.build.command));
      assert.deepEqual([run.build.runs(), run.model.requests.length], [3, 3]);
      assert.match(stderr, /Agent Brake.*sh build\.sh/);
      assert.equal(run.decisions("stop")[0].tokens, 3 * TOKENS);

      const { stdout } = run.sandbox.brake("answer", run.decisions("stop")[0].id, "Skip the build.");
      const [, args, message] = /openclaw (agent .*) "(.*)"/.exec(stdout) ?? assert.fail(stdout);
      run.model.main = [];
      await runOpenClaw(run.sandbox, [...args.split(" "), message]).done;
      assert.match(run.model.requests[3].text, /Make the build pass\.[^]*Skip the build\./);
    } finally {
      run.dispose();
    }
  });

  it("runs exactly 3 of 12 identical failures under agent exec, after calls that went well", async () => {
    const run = await new AgentRun(openclawExec).connect();
    try {
      const healthy = [...times(3, (i) => `echo ${i}`), openclaw.read("build.sh")];
      const { status, stderr } = await run.play([...healthy, ...times(12, run.build.command)]);
      assert.equal(run.build.runs(), 3, stderr);
      assert.notEqual(status, 0);
      assert.match(stderr, /Agent Brake.*sh build\.sh/);
      // OpenClaw does not wait for the last failure's report, so it may have asked the model once more.
      const [{ calls, tokens }] = JSON.parse(run.sandbox.brake("usage", "--json").stdout);
      assert.deepEqual([calls, [7, 8].includes(tokens / TOKENS)], [7, true], `it counted ${tokens} tokens`);
      assert.ok(run.model.requests.length <= 8);
      assert.deepEqual(run.decisions("fault"), []);
    } finally {
      run.dispose();
    }
  });

  it("makes brake run exit 2 on a loop under agent exec, with nothing connected", async () => {
    const { sandbox, build } = new AgentRun(openclawExec);
    try {
      const agent = { ...HEADLESS.openclaw, ...openclawExec };
      const { status, stderr } = await playUnderRun(sandbox, agent, times(12, build.command));
      assert.deepEqual([status, build.runs()], [2, 3], stderr);
    } finally {
      sandbox.dispose();
    }
  });
});
