import assert from "node:assert/strict";
import { assertBilled } from "../../support/billing";
import { copilot, hasCopilot } from "../../support/copilot";
import { AgentRun, TOKENS } from "../../support/hooked-agent";
import { attend, times } from "../../support/scenario";

// The rest is in stress/copilot-cli.stress.ts.
(hasCopilot ? describe : describe.skip)("the real Copilot CLI", () => {
  let run;
  beforeEach(async () => (run = await new AgentRun(copilot).connect()));
  afterEach(() => run.dispose());

  it("is instructed, hinted, held and answered, and its turn is ended once nobody attends", async () => {
    const watch = await attend(run.sandbox);
    const agent = await run.start(times(12, run.build.command));
    const { id } = await watch.nextStop();
    assert.deepEqual([run.build.runs(), run.model.requests.length], [3, 3]);
    assert.equal(run.sandbox.status().stops[0].tokens, 3 * TOKENS);
    run.sandbox.write(".agent-brake/config.json", '{ "holdMinutes": 0 }');
    run.sandbox.brake("answer", id, "Try three more times.");
    const { stdout } = await agent.done;

    assert.equal(run.build.runs(), 6);
    assert.deepEqual(run.model.occurrences("Hard rules"), times(7, 1));
    assert.deepEqual(run.model.occurrences("[Agent Brake L1]").slice(0, 3), [0, 0, 1]);
    assert.deepEqual(run.model.occurrences("Try three more times."), [0, 0, 0, 1, 1, 1, 1]);
    assert.match(stdout, /Answer in VS Code or brake watch/);
    assert.deepEqual(
      run.decisions("stop").map(({ rule }) => rule),
      ["limit", "limit"],
    );
    assertBilled(run);
  });

  it("is interrupted when it goes on after its stop with calls that need no permission", async () => {
    const look = { tool: "view", input: { path: `${run.sandbox.project}/build.sh` } };
    await run.play([...times(3, run.build.command), ...times(9, look)]);
    assert.equal(run.model.requests.length, 5);
  });
});
