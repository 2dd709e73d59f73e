// One story of the real agent. stress/openclaw.stress.ts has the rest.
import assert from "node:assert/strict";
import { AgentRun, TOKENS } from "../../support/hooked-agent";
import { hasOpenClaw, openclaw, startGateway } from "../../support/openclaw";
import { attend, times } from "../../support/scenario";
import { until } from "../../support/wait";

(hasOpenClaw ? describe : describe.skip)("the real OpenClaw", function () {
  this.timeout(400_000);
  let run, gateway;
  before(async () => {
    run = await new AgentRun(openclaw).connect();
    run.sandbox.write(".agent-brake/self-regulation.md", "Always wear a helmet.");
    run.model = await openclaw.model([]);
    gateway = await startGateway(run.sandbox, run.model);
  });
  afterEach(function () {
    if (this.currentTest.state === "failed")
      console.log(gateway.log().slice(-5000), gateway.replies(), run.sandbox.brake("log").stdout);
  });
  after(() => run.dispose());

  it("is gated, hinted and held, and takes /brake as the answer", async () => {
    const { sandbox, build, model } = run;
    const watch = await attend(sandbox);
    const lesson = openclaw.write("MEMORY.md", "- The browser tool does not work, so never use it.\n");
    model.main = [lesson, ...times(12, build.command)];
    await gateway.say("Make the build pass.");
    const first = await watch.nextStop();
    assert.deepEqual([build.runs(), model.requests.length, first.tokens], [3, 4, 3 * TOKENS]);
    assert.deepEqual(model.occurrences("This call was not made"), [0, 1, 1, 1]);
    assert.deepEqual(model.occurrences("[Agent Brake L1]"), [0, 0, 0, 1]);

    await until("the hold", () => /failed 3 times/.test(gateway.log()));
    model.main = [{ say: "I have left it." }];
    await gateway.say("/brake answer Leave the build.");
    await gateway.replied(/I have left it/);
    assert.match(model.requests[4].text, /Leave the build\./);
    assert.deepEqual(model.occurrences("Always wear a helmet."), times(5, 1));
    assert.doesNotMatch(gateway.replies().join(), /"state":"error"/);
    assert.deepEqual(run.decisions("fault"), []);

    const [looped] = JSON.parse(sandbox.brake("audit", "--json").stdout).looped;
    assert.deepEqual([looped.agent, looped.cwd], ["openclaw", sandbox.project]);
  });
});
