import assert from "node:assert/strict";
import { answersItsSubagent, TOKENS } from "../test/support/hooked-agent";
import { times } from "../test/support/scenario";

/** What holds for every real agent with hooks. `current` returns the test's `AgentRun`. */
export function behavesUnderTheBrake(current) {
  it("is hinted at the second identical failure, runs nothing after the third, and goes on when the user speaks", async () => {
    const run = current();
    await run.play(times(6, run.build.command));
    assert.equal(run.build.runs(), 3);
    assert.deepEqual(run.model.occurrences("[Agent Brake L1]").slice(0, 3), [0, 0, 1]);
    assert.equal(run.assertStops(["limit"])[0].step, 3);
    // What is spent after the stop is a part of the loop's cost.
    assert.equal(run.decisions("stop")[0].tokens, run.model.requests.length * TOKENS);

    run.model.main = [run.build.command];
    await run.resume("Try once more.");
    assert.equal(run.build.runs(), 4);
    assert.match(run.model.requests.at(-1).text, /Make the build pass\..*Try once more\./);
  });

  it("climbs the ladder when it rewords the command, and is stopped by the sixth", async () => {
    const run = current();
    await run.play(times(9, (i) => `${["sh", "bash", "env CI=1 sh"][i % 3]} build.sh target${"abcdefghi"[i]}`));
    assert.ok([5, 6].includes(run.build.runs()), `it ran ${run.build.runs()} times`);
    for (const level of [1, 2, 3]) assert.equal(run.model.occurrences(`[Agent Brake L${level}]`).at(-1), 1);
    assert.equal(run.assertStops(["exhausted"])[0].step, run.build.runs());
  });

  it("counts identical parallel calls once, gets the instructions, and is otherwise left alone", async () => {
    const run = current();
    run.sandbox.write(".agent-brake/self-regulation.md", "Always wear a helmet.");
    await run.play([
      "echo one",
      "grep nothing build.sh",
      times(3, run.build.command),
      "echo 'Exit Code: 1 error'",
      "ls",
    ]);
    assert.equal(run.build.runs(), 3);
    assert.deepEqual(run.model.occurrences("Always wear a helmet."), times(6, 1));
    assert.deepEqual(run.model.occurrences("[Agent Brake"), times(6, 0));
    run.assertStops([]);
  });

  answersItsSubagent(current);
}
