import assert from "node:assert/strict";
import { dirname } from "node:path";
import { shellQuote } from "../../../src/system/processes/quoting";
import { claudeLaunch, claudeModel, hasClaude } from "../../support/claude";
import { codexModel, hasCodex, startCodex } from "../../support/codex";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";

const shellLine = (words) => words.map((word) => shellQuote(word)).join(" ");

(hasClaude && hasCodex ? describe : describe.skip)("the budget of brake run, with real agents", () => {
  const work = times(12, (i) => `mkdir part${i}`);
  let sandbox, models;
  beforeEach(() => {
    sandbox = new Sandbox();
    models = [];
  });
  afterEach(() => {
    for (const model of models) model.stop();
    sandbox.dispose();
  });

  /** Runs the command that `around` makes of Claude Code's, under a budget of four calls. */
  async function runClaude(script, around = (command) => command) {
    models.unshift(await claudeModel(script));
    const { program, args, env } = claudeLaunch(sandbox, models[0]);
    const command = around([program, "-p", "Build it.", ...args]);
    return sandbox.start(process.execPath, [BRAKE, "run", "--budget", "calls=4", "--", ...command], { env }).done;
  }

  it("holds for an agent that outlives its script", async () => {
    const inBackground = (command) => ["sh", "-c", `${shellLine(command)} & until [ -e begun ]; do sleep 0.1; done`];
    const { status } = await runClaude(["touch begun", ...work], inBackground);
    assert.deepEqual([status, models[0].requests.length], [2, 4]);
  });

  it("holds for another agent that the agent starts", async () => {
    const codex = await codexModel(work);
    models.push(codex);
    const [entry, ...args] = startCodex({ start: (_node, words) => words }, codex);
    const program = sandbox.write("bin/codex", `#!/bin/sh\nexec node ${shellQuote(entry)} "$@"\n`, 0o755);
    sandbox.env.PATH += `:${dirname(program)}`;
    const { status, stderr } = await runClaude([`SCRIPTED_KEY=dummy codex ${shellLine(args)} </dev/null`]);
    assert.deepEqual([status, codex.requests.length], [2, 4], stderr);
  });
});
