import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { Sandbox } from "./sandbox";
import { attend, failingBuild, times } from "./scenario";

/** What each response of a scripted model reports. */
export const TOKENS = 1010;

/**
 * One real agent in a sandbox of its own. `agent` has its `id`, `setUp(sandbox)` to connect it, `model(main, subagent)`,
 * `start(sandbox, model, prompt, ...flags)`, the flags that `resume` its last session, and its `history` folder.
 */
export class AgentRun {
  sandbox = new Sandbox("home with spaces");
  build = failingBuild(this.sandbox);
  model;

  constructor(public agent) {}

  async connect() {
    await this.agent.setUp(this.sandbox);
    return this;
  }

  async start(main, subagent?, ...flags) {
    this.model?.stop();
    this.model = await this.agent.model(main, subagent);
    return this.agent.start(this.sandbox, this.model, undefined, ...flags);
  }

  async play(main, subagent?, ...flags) {
    return (await this.start(main, subagent, ...flags)).done;
  }

  resume(prompt) {
    return this.agent.start(this.sandbox, this.model, prompt, ...this.agent.resume).done;
  }

  decisions(type) {
    const lines = this.sandbox.brake("log", "--json").stdout.trim().split("\n");
    return lines.map((line) => JSON.parse(line)).filter((decision) => decision.type === type);
  }

  /** Checks the reasons of the stops, both as they opened and in a replay of the agent's own transcripts. */
  assertStops(reasons) {
    assert.deepEqual(
      this.decisions("stop").map(({ rule }) => rule),
      reasons,
    );
    const folder = this.sandbox.path(this.agent.history);
    const files = readdirSync(folder, { recursive: true }).filter((name) => /(?<!logs.*)\.jsonl$/.test(name));
    const replayed = this.sandbox.brake("replay", "--json", ...files.map((name) => `${folder}/${name}`));
    assert.equal(replayed.stderr, "");
    const stops = replayed.stdout
      .trim()
      .split("\n")
      .flatMap((line) => JSON.parse(line).stops);
    assert.deepEqual(
      stops.map(({ reason }) => reason),
      reasons,
    );
    return stops;
  }

  dispose() {
    this.model?.stop();
    this.sandbox.dispose();
  }
}

/** What holds for Codex and Gemini CLI alike. `current` returns the test's `AgentRun`. */
export function behavesUnderTheBrake(current) {
  it("is hinted at the second identical failure, runs nothing after the third, and goes on when the user speaks", async () => {
    const run = current();
    await run.play(times(6, run.build.command));
    assert.equal(run.build.runs(), 3);
    assert.deepEqual(run.model.occurrences("[Agent Brake L1]").slice(0, 3), [0, 0, 1]);
    assert.equal(run.assertStops(["limit"])[0].step, 3);
    assert.equal(run.decisions("stop")[0].tokens, 3 * TOKENS);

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

  it("brings the answer to the subagent that was held, and counts that subagent's tokens", async () => {
    const run = current();
    const watch = await attend(run.sandbox);
    const agent = await run.start(run.agent.delegation, [...times(3, run.build.command), ...run.agent.report]);
    const { id } = await watch.nextStop();
    assert.equal(run.sandbox.status().stops[0].tokens, 3 * TOKENS);
    run.sandbox.brake("answer", id, "Skip the build.");
    await agent.done;
    assert.deepEqual(
      run.model.requests.filter(({ text }) => text.includes("Skip the build.")).map(({ lane }) => lane),
      ["subagent"],
    );
    run.assertStops(["limit"]);
  });
}
