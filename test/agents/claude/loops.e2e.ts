import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { claudeModel, hasClaude, startClaude } from "../../support/claude";
import { SUBAGENT_MARK } from "../../support/model";
import { Sandbox } from "../../support/sandbox";
import { failingBuild, times } from "../../support/scenario";

(hasClaude ? describe : describe.skip)("loops without a streak, in the real Claude Code", () => {
  let sandbox, model;
  beforeEach(() => {
    sandbox = new Sandbox();
    assert.equal(sandbox.brake("connect", "claude").status, 0);
  });
  afterEach(() => {
    model?.stop();
    sandbox.dispose();
  });

  function addHook(event, command) {
    const settings = JSON.parse(readFileSync(sandbox.path(".claude/settings.json"), "utf8"));
    settings.hooks[event].push({ hooks: [{ type: "command", command }] });
    sandbox.write(".claude/settings.json", JSON.stringify(settings));
  }

  /** Plays the scripts, and returns the explanation of the one stop. */
  async function explained(main, subagent?) {
    model = await claudeModel(main, subagent);
    await startClaude(sandbox, model).done;
    const lines = sandbox.brake("log", "--json").stdout.trim().split("\n");
    const stops = lines.map((line) => JSON.parse(line)).filter(({ type }) => type === "stop");
    assert.equal(stops.length, 1);
    return sandbox.brake("explain", stops[0].id).stdout;
  }

  it("stops a call that another hook keeps refusing", async () => {
    addHook("PreToolUse", "echo 'Not on Fridays.' >&2; exit 2");
    assert.match(await explained(times(9, "make deploy")), /refused 3 times.*Not on Fridays[^]*rule “refused”/);
    assert.deepEqual(model.occurrences("Do not send it again"), [0, 0, 1]);
  });

  it("stops a call that we keep refusing, and counts each refusal once", async () => {
    assert.match(await explained(times(9, "brake pause")), /“brake pause” was refused 3 times/);
    assert.equal(model.requests.length, 3);
  });

  it("ends a turn that another Stop hook keeps sending back", async () => {
    addHook("Stop", "echo 'Keep working.' >&2; exit 2");
    assert.match(await explained([]), /tried to end its turn 6 times[^]*rule “sent-back”/);
    assert.equal(model.requests.length, 6);
  });

  it("stops a chain of subagents before the next one starts", async () => {
    sandbox.write(".agent-brake/config.json", '{ "subagentDepth": 2 }');
    const delegate = (i) => ({
      tool: "Agent",
      input: { description: "study", prompt: `${SUBAGENT_MARK} part ${i}`, run_in_background: false },
    });
    const told = await explained([delegate(0)], [1, 2, 3, 4, 5].map(delegate));
    assert.match(told, /subagents keep starting subagents[^]*rule “subagent-tree”[^]*subagents: deeply-nested/);
    assert.equal(model.requests.filter(({ lane }) => lane === "subagent").length, 2);
  });

  it("stops the fourth subagent that meets one error", async () => {
    const build = failingBuild(sandbox);
    const delegate = (i) => ({
      tool: "Agent",
      input: { description: "build", prompt: `${SUBAGENT_MARK} try ${i}`, run_in_background: false },
    });
    const rounds = [1, 2, 3, 4, 5, 6];
    const told = await explained(
      rounds.map(delegate),
      rounds.flatMap(() => [build.command, { say: "It failed." }]),
    );
    assert.match(told, /4 turns or subagents in a row failed/);
    assert.equal(build.runs(), 4);
  });
});
