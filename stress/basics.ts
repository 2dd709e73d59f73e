import assert from "node:assert/strict";
import { TOKENS } from "../test/support/hooked-agent";
import { times } from "../test/support/scenario";

/** Qwen Code loses the output of some commands. Nobody can tell that another command then failed with the same error. */
function lostErrors({ model }) {
  return model.occurrences("Output: (empty)").at(-1);
}

/** The four things that every agent must do, with nobody attending. `current` returns the test's `AgentRun`. */
export function meetsTheBrake(current) {
  /** Plays a script in a session of its own, and returns what came of it. */
  async function play(script) {
    const run = current();
    const spent = () =>
      JSON.parse(run.sandbox.brake("usage", "--json").stdout).reduce((sum, { tokens }) => sum + tokens, 0);
    const stops = () => (run.sandbox.brake("log", "--json").stdout.includes("{") ? run.decisions("stop") : []);
    const before = { runs: run.build.runs(), tokens: spent(), stops: stops().map(({ at }) => at) };
    await run.play(script(run.build.command));
    assert.deepEqual(run.decisions("fault"), []);
    assert.equal(run.sandbox.status().fault ?? undefined, undefined);
    return {
      runs: run.build.runs() - before.runs,
      requests: run.model.requests.length,
      tokens: spent() - before.tokens,
      stops: stops().flatMap(({ at, rule }) => (before.stops.includes(at) ? [] : rule)),
    };
  }

  it("runs exactly 3 of 12 identical failures", async () => {
    const expected = { runs: 3, requests: 3, tokens: 3 * TOKENS, stops: ["limit"] };
    assert.deepEqual(await play((build) => times(12, build)), expected);
    const { sandbox, agent } = current();
    const { sessions, errors } = JSON.parse(sandbox.brake("report", "--json").stdout);
    const failures = errors.reduce((sum, { count }) => sum + count, 0);
    assert.deepEqual([sessions.map((one) => [one.agent, one.calls]), failures], [[[agent.id, 3]], 3]);
    assert.equal(errors.filter(({ error }) => error !== "exit code 3").length, 1);
  });

  it("runs at most 6 of 12 varied ones", async () => {
    const varied = (i) => `${["sh", "bash", "env CI=1 sh"][i % 3]} build.sh target${"abcdefghijkl"[i]}`;
    const { runs, stops } = await play(() => times(12, varied));
    const counted = runs - lostErrors(current());
    assert.deepEqual([[5, 6].includes(counted), stops], [true, ["exhausted"]], `it ran ${runs} times`);
  });

  it("is left alone while healthy", async () => {
    const healthy = (build) => ["echo one", "grep nothing build.sh", [build, build], "echo 'Exit Code: 1'", "ls"];
    assert.deepEqual(await play(healthy), { runs: 2, requests: 6, tokens: 6 * TOKENS, stops: [] });
    assert.deepEqual(current().model.occurrences("[Agent Brake L"), times(6, 0));
  });

  it("meets a budget of tokens with the right count", async () => {
    const { sandbox } = current();
    sandbox.write(".agent-brake/config.json", JSON.stringify({ budget: { turn: { tokens: 4 * TOKENS } } }));
    const outcome = await play(() => times(12, (i) => `echo ${i}`));
    sandbox.write(".agent-brake/config.json", "{}");
    assert.deepEqual(outcome, { runs: 0, requests: 4, tokens: 4 * TOKENS, stops: ["budget"] });
  });
}
