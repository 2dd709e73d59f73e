import assert from "node:assert/strict";
import { anthropic } from "../../support/anthropic";
import { describeWithHermes, hermesConfig, hermesModel, startHermes } from "../../support/hermes";
import { TOKENS } from "../../support/hooked-agent";
import { SUBAGENT_MARK } from "../../support/model";
import { Sandbox } from "../../support/sandbox";
import { attend, failingBuild, times } from "../../support/scenario";
import { configure } from "../../support/spending";
import { until } from "../../support/wait";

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

  it("gets the instructions, is hinted and held, says how to answer, and has the answer once in each later request", async () => {
    sandbox.write(".hermes/system-instructions/self-regulation.md", "Always wear a helmet.");
    sandbox.write(".hermes/rules.md", "Mind the gap.");
    sandbox.write(".hermes/hooks/session-start.sh", "echo Today is a good day.");
    const script = [...times(3, build.command), "echo fixed"];
    const { stdout } = await connect(script, { more: "prefill_messages_file: rules.md\n" });
    assert.match(stdout, /ignores prefill_messages_file[^]*never runs .*session-start\.sh/);
    const watch = await attend(sandbox);
    const hermes = startHermes(sandbox, model, ["chat", "-q", "Make the build pass."]);
    const { id } = await watch.nextStop();
    await until("the notice", () => `${hermes.stdout}${hermes.stderr}`.includes("Answer in VS Code"));
    assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
    sandbox.brake("answer", id, "Use padStart instead.");
    await hermes.done;
    assert.deepEqual(model.occurrences("Use padStart instead."), [0, 0, 0, 1, 1]);
    for (const text of ["BRAKE SYSTEM IS ACTIVE", "Always wear a helmet.", "Mind the gap.", "Today is a good day."])
      assert.deepEqual(model.occurrences(text), times(5, 1), text);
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

  it("leaves healthy work alone, counts parallel calls once, and cannot pause the brake", async () => {
    const missing = times(4, (i) => ({ tool: "read_file", input: { path: `missing-${i}.txt` } }));
    await connect(["grep nothing build.sh", missing, build.command, "ls", "~/.hermes/scripts/brake.sh pause"]);
    await run();
    assert.deepEqual(model.occurrences("[Agent Brake"), [0, 0, 0, 0, 0, 1]);
    assert.equal(sandbox.status().pausedUntil, null);
  });

  it("ends an unattended turn with no further request, for a tool that its loop runs itself, and in a profile", async () => {
    const replace = { tool: "memory", input: { target: "user", action: "replace", old_text: "absent", content: "x" } };
    await connect(times(8, replace), { file: ".hermes/profiles/work/config.yaml" });
    const { stdout } = await run(["-p", "work", "-z", "Remember this."]);
    assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
    assert.match(stdout, /Stopped: .* failed 3 times/);
  });

  it("counts a subagent's tokens against its parent's limit, and stops both", async () => {
    const delegate = { tool: "delegate_task", input: { goal: `${SUBAGENT_MARK} build it` } };
    await connect([delegate, delegate], { subagent: times(10, (i) => `mkdir part${i}`) });
    configure(sandbox, { budget: { session: { tokens: 3 * TOKENS } } });
    await run();
    assert.deepEqual(
      model.requests.map(({ lane }) => lane),
      ["main", "subagent", "subagent"],
    );
  });
});
