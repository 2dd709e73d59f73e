import assert from "node:assert/strict";
import { join } from "node:path";
import { claudeLaunch, claudeModel, hasClaude, startClaude } from "../../support/claude";
import { SUBAGENT_MARK } from "../../support/model";
import { Sandbox } from "../../support/sandbox";
import { attend, failingBuild, times } from "../../support/scenario";
import { until } from "../../support/wait";

(hasClaude ? describe : describe.skip)("the real Claude Code", () => {
  let sandbox, build, model;
  beforeEach(() => {
    sandbox = new Sandbox("home with spaces");
    build = failingBuild(sandbox);
    assert.equal(sandbox.brake("connect", "claude").status, 0);
  });
  afterEach(() => {
    model?.stop();
    sandbox.dispose();
  });
  const play = async (main, subagent?) => startClaude(sandbox, (model = await claudeModel(main, subagent)));
  const decisions = () =>
    sandbox
      .brake("log", "--json")
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const delegate = {
    tool: "Agent",
    input: { description: "build", prompt: `${SUBAGENT_MARK} build it`, run_in_background: false },
  };

  it("is held while attended, and gets the answer once, in its next request", async () => {
    const watch = await attend(sandbox);
    const claude = await play([...times(3, build.command), "echo fixed"]);
    const { id } = await watch.nextStop();
    assert.equal(model.requests.length, 3);
    sandbox.brake("answer", id, "Use padStart instead.");
    await claude.done;
    assert.deepEqual(model.occurrences("Use padStart instead."), [0, 0, 0, 1, 1]);
  });

  it("says on its terminal how to answer, also when it is headless", async () => {
    await attend(sandbox);
    const { program, args, env } = claudeLaunch(sandbox, (model = await claudeModel(times(3, build.command))));
    const onTerminal = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", program, "-p", "Build it.", ...args];
    const claude = sandbox.start("python3", onTerminal, { env, input: null });
    const [, id] = await until("the notice", () => /failed 3 times.*answer (\w+) TEXT/.exec(claude.stdout));
    assert.equal(sandbox.brake("halt", id).status, 0);
    await claude.done;
    assert.match(claude.stdout, /\[Agent Brake\] You stopped the agent after/);
    assert.doesNotMatch(claude.stdout, /SessionEnd hook/);
  });

  it("is halted, and goes on at the user's next prompt", async () => {
    const watch = await attend(sandbox);
    const claude = await play([...times(3, build.command), build.command]);
    sandbox.brake("halt", (await watch.nextStop()).id);
    await claude.done;
    assert.equal(model.requests.length, 3);
    await startClaude(sandbox, model, "Try once more.", "--continue").done;
    assert.equal(build.runs(), 4);
  });

  it("counts identical parallel calls once, and is left alone in a healthy session", async () => {
    await (
      await play(["grep nothing build.sh", times(4, build.command), "echo next"])
    ).done;
    assert.deepEqual(model.occurrences("[Agent Brake"), [0, 0, 0, 0]);
    assert.deepEqual(
      decisions().filter(({ type }) => type === "hint" || type === "stop"),
      [],
    );
  });

  it("is stopped for an edit that keeps failing", async () => {
    const file_path = join(sandbox.project, "build.sh");
    const edit = { tool: "Edit", input: { file_path, old_string: "absent", new_string: "x" } };
    await (
      await play([{ tool: "Read", input: { file_path } }, ...times(8, edit)])
    ).done;
    assert.equal(model.requests.length, 4);
  });

  it("is stopped for a read that keeps failing, whose result has no mark of failure", async () => {
    await (
      await play(times(8, { tool: "Read", input: { file_path: join(sandbox.project, "missing") } }))
    ).done;
    assert.equal(model.requests.length, 3);
    assert.equal(decisions().find(({ type }) => type === "stop").rule, "limit");
  });

  it("stops the parent with its subagent, so that no other is started", async () => {
    await (
      await play([delegate, delegate], times(10, build.command))
    ).done;
    assert.equal(build.runs(), 3);
    assert.equal(model.requests.filter(({ lane }) => lane === "main").length, 1);
  });

  it("brings the answer to the subagent that was held", async () => {
    const watch = await attend(sandbox);
    const claude = await play([delegate], times(3, build.command));
    sandbox.brake("answer", (await watch.nextStop()).id, "Skip the build.");
    await claude.done;
    assert.deepEqual(
      model.requests.filter(({ text }) => text.includes("Skip the build.")).map(({ lane }) => lane),
      ["subagent"],
    );
  });

  it("cannot take the brake off by itself", async () => {
    await (
      await play(times(4, `"$HOME/.agent-brake/bin/brake" pause`))
    ).done;
    assert.equal(sandbox.status().pausedUntil, null);
    assert.deepEqual(model.occurrences("only the user may do"), [0, 1, 2]);
    assert.equal(sandbox.brake("stopped").status, 2);
  });

  it("gets the user's instructions as standing text, at the start, and again after compaction", async () => {
    sandbox.write(".agent-brake/self-regulation.md", "Always wear a helmet.");
    sandbox.brake("record", "deploy");
    await (
      await play([])
    ).done;
    assert.deepEqual(model.occurrences("Always wear a helmet."), [1]);
    assert.match(model.requests[0].text, /BRAKE SYSTEM IS ACTIVE.{0,60}deploy/);

    sandbox.write(".agent-brake/self-regulation.md", "Always wear gloves.");
    await startClaude(sandbox, model, "/compact", "--continue").done;
    await startClaude(sandbox, model, "Go on.", "--continue").done;
    assert.match(model.requests.at(-1).text, /Summary\..*BRAKE SYSTEM IS ACTIVE/);
    assert.equal(model.occurrences("Always wear gloves").at(-1), 1);
    assert.equal(model.occurrences("helmet").at(-1), 0);
  });

  it("is instructed once, hinted at the second failure, and says why its turn ends at the third when nobody attends", async () => {
    const { stderr } = await (await play(times(4, build.command))).done;
    assert.equal(build.runs(), 3);
    assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
    assert.deepEqual(model.occurrences("Hard rules"), [1, 1, 1]);
    assert.doesNotMatch(model.requests[0].text, /accessibility tree/);
    assert.match(stderr, /\[Agent Brake\] Stopped: “sh build.sh” failed 3 times/);
    assert.equal(sandbox.brake("stopped").status, 2);
  });

  it("hears nothing of the brake while it is switched off", async () => {
    sandbox.write(".agent-brake/config.json", '{ "enabled": false }');
    await (
      await play(times(4, build.command))
    ).done;
    assert.equal(build.runs(), 4);
    assert.doesNotMatch(model.requests.at(-1).text, /BRAKE SYSTEM|\[Agent Brake|Hard rules/);
  });
});
