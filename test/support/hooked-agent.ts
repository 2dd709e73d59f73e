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

/** For an agent none of whose hooks can end a subagent's turn. */
export function interruptsItsSubagent(current) {
  it("is interrupted when a stopped subagent goes on calling", async () => {
    const run = current();
    const { stderr } = await run.play(
      [...run.agent.delegation],
      [...times(3, run.build.command), ...times(20, (i) => `mkdir part${i}`)],
    );
    assert.equal(run.model.requests.filter(({ lane }) => lane === "subagent").length, 5, stderr);
    assert.deepEqual(readdirSync(run.sandbox.project), ["build.sh"]);
  });
}

/** Each agent names its subagents in its own way. `current` returns the test's `AgentRun`. */
export function answersItsSubagent(current) {
  it("brings the answer to the subagent that was held, and counts that subagent's tokens", async () => {
    const run = current();
    const watch = await attend(run.sandbox);
    const agent = await run.start([...run.agent.delegation], [...times(3, run.build.command), ...run.agent.report]);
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
