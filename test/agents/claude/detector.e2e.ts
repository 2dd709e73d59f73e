import assert from "node:assert/strict";
import { claudeModel, hasClaude, startClaude } from "../../support/claude";
import { Sandbox } from "../../support/sandbox";
import { failingBuild, times } from "../../support/scenario";

(hasClaude ? describe : describe.skip)("the stop rules in the real Claude Code", () => {
  let sandbox, build, model;
  beforeEach(() => {
    sandbox = new Sandbox();
    build = failingBuild(sandbox);
    sandbox.brake("connect", "claude");
  });
  afterEach(() => {
    model?.stop();
    sandbox.dispose();
  });
  const play = async (script) => (await startClaude(sandbox, (model = await claudeModel(script)))).done;

  it("stops a failure that a pipe hides", async () => {
    await play(times(6, `${build.command} 2>&1 | tail -5`));
    assert.equal(build.runs(), 3);
    assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 1]);
  });

  it("sends a turn back once with strict, when it ends without a word of its failure", async () => {
    sandbox.write(".agent-brake/config.json", '{ "preset": "strict" }');
    await play([build.command]);
    assert.deepEqual(model.occurrences("before you end your turn").map(Boolean), [false, false, true]);
  });
});
