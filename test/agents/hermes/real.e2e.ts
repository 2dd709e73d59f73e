import assert from "node:assert/strict";
import { anthropic } from "../../support/anthropic";
import { describeWithHermes, hermesConfig, hermesModel, startHermes } from "../../support/hermes";
import { SUBAGENT_MARK } from "../../support/model";
import { Sandbox } from "../../support/sandbox";
import { attend, failingBuild, times } from "../../support/scenario";
import { until } from "../../support/wait";

/** Notes the clock by which Hermes 0.21 ends a silent turn. */
const WATCHDOG = `
import threading, time
from agent.subagent_lifecycle import get_active_subagent_parent
def watch(agent):
    while not time.sleep(0.1):
        with open("activity", "a") as log: print(agent._last_activity_ts, agent._last_activity_desc, file=log)
def register(ctx):
    def start(**_): threading.Thread(target=watch, args=[get_active_subagent_parent()], daemon=True).start()
    ctx.register_hook("pre_llm_call", start)
`;

describeWithHermes("the real Hermes", () => {
  let sandbox, build, model;
  beforeEach(() => {
    sandbox = new Sandbox("home with spaces");
    build = failingBuild(sandbox);
  });
  afterEach(() => {
    model?.stop();
    sandbox.dispose();
  });
  const CHAT = ["chat", "-q", "Make the build pass."];
  const connect = async (
    main,
    { subagent = [], dialect = undefined, file = ".hermes/config.yaml", ...config } = {},
  ) => {
    model = await hermesModel(main, subagent, dialect);
    sandbox.write(file, hermesConfig(model, config));
    const connected = sandbox.brake("connect", "hermes");
    assert.equal(connected.status, 0, connected.stderr);
    return connected;
  };
  const run = (args?) => startHermes(sandbox, model, args).done;

  it("is hinted mid-turn, and ends its turn at the third identical failure with no further request", async () => {
    await connect(times(10, build.command));
    const { stdout } = await run();
    assert.equal(build.runs(), 3);
    assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
    assert.match(stdout, /Stopped: “sh build\.sh” failed 3 times/);
  });

  it("is stopped by the sixth rewording", async () => {
    await connect(times(12, (i) => `${build.command} --attempt ${i}`));
    await run(CHAT);
    assert.ok(build.runs() >= 5 && build.runs() <= 6, `it ran ${build.runs()} times`);
  });

  it("is held while attended, says how to answer, and has the answer once in each later request", async () => {
    await connect([...times(3, build.command), "echo fixed"]);
    const watch = await attend(sandbox);
    const hermes = startHermes(sandbox, model, CHAT);
    const { id } = await watch.nextStop();
    await until("the notice", () => `${hermes.stdout}${hermes.stderr}`.includes("Answer in VS Code"));
    assert.equal(model.requests.length, 3);
    sandbox.brake("answer", id, "Use padStart instead.");
    await hermes.done;
    assert.deepEqual(model.occurrences("Use padStart instead."), [0, 0, 0, 1, 1]);
  });

  it("shows the activity that later releases watch for, throughout a hold", async () => {
    await connect(times(3, build.command), { more: "plugins: { enabled: [watchdog] }\n" });
    sandbox.write(".hermes/plugins/watchdog/plugin.yaml", "name: watchdog\n");
    sandbox.write(".hermes/plugins/watchdog/__init__.py", WATCHDOG);
    await attend(sandbox);
    startHermes(sandbox, model, CHAT);
    const signs = () => new Set(sandbox.read(`${sandbox.project}/activity`).match(/.*Agent Brake/g)).size;
    await until("repeated signs of life", () => signs() >= 3);
  });

  it("takes an answer and ends its turn through Anthropic's API too", async () => {
    await connect(times(10, build.command), { mode: "anthropic_messages", dialect: anthropic("terminal") });
    const watch = await attend(sandbox);
    const hermes = startHermes(sandbox, model);
    const first = await watch.nextStop();
    sandbox.brake("answer", first.id, "Try again.");
    const second = await watch.nextStop(first);
    sandbox.brake("halt", second.id);
    assert.match((await hermes.done).stdout, /You stopped the agent/);
    assert.deepEqual(model.occurrences("Try again."), [0, 0, 0, 1, 1, 1]);
  });

  it("leaves a healthy session untouched, counts parallel calls once, and cannot pause the brake", async () => {
    const missing = times(4, (i) => ({ tool: "read_file", input: { path: `missing-${i}.txt` } }));
    await connect([
      "echo one",
      "grep nothing build.sh",
      missing,
      build.command,
      "ls",
      "~/.hermes/scripts/brake.sh pause",
    ]);
    await run();
    assert.deepEqual(model.occurrences("[Agent Brake"), [0, 0, 0, 0, 0, 0, 1]);
    assert.equal(sandbox.status().pausedUntil, null);
  });

  it("is stopped for a tool that the agent's loop runs itself, and in a profile", async () => {
    const replace = { tool: "memory", input: { target: "user", action: "replace", old_text: "absent", content: "x" } };
    await connect(times(8, replace), { file: ".hermes/profiles/work/config.yaml" });
    await run(["-p", "work", "-z", "Remember this."]);
    assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
  });

  it("stops the parent with its subagent", async () => {
    const delegate = { tool: "delegate_task", input: { goal: `${SUBAGENT_MARK} build it` } };
    await connect([delegate, delegate], { subagent: times(10, build.command) });
    await run();
    assert.deepEqual([build.runs(), model.requests.filter(({ lane }) => lane === "main").length], [3, 1]);
  });

  it("ends a scheduled run at its stop, though somebody attends", async () => {
    await connect(times(10, `cd '${sandbox.project}' && ${build.command}`));
    await attend(sandbox);
    const [, job] = /job: (\w+)/.exec((await run(["cron", "create", "every 2h", "Make the build pass."])).stdout);
    await run(["cron", "run", job]);
    await run(["cron", "tick"]);
    assert.deepEqual([build.runs(), model.requests.length], [3, 3]);
  });

  it("gives the model the instructions, and the texts of a set-up that Hermes ignores", async () => {
    sandbox.write(".hermes/system-instructions/self-regulation.md", "Always wear a helmet.");
    sandbox.write(".hermes/rules.md", "Mind the gap.");
    sandbox.write(".hermes/hooks/session-start.sh", "echo Today is a good day.");
    const { stdout } = await connect([], { more: "prefill_messages_file: rules.md\n" });
    assert.match(stdout, /ignores prefill_messages_file[^]*never runs .*session-start\.sh/);
    await run();
    const [system, user] = model.requests[0].body.messages.map(({ content }) => JSON.stringify(content));
    assert.match(system, /Mind the gap\..*Always wear a helmet\./);
    assert.match(user, /BRAKE SYSTEM IS ACTIVE.*Today is a good day\./);
    assert.deepEqual(model.occurrences("Always wear a helmet."), [1]);
  });
});
