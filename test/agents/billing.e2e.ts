// Subagents, forks, compaction and side calls of the real agents. Each agent's main story compares its totals too,
// and stress/billing.stress.ts has the other agents.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { assertBilled, assertBilledUnwatched, assertLikeCcusage, shown } from "../support/billing";
import { claudeModel, hasClaude, startClaude } from "../support/claude";
import { codex, hasCodex } from "../support/codex";
import { hasHermes, hermesConfig, hermesModel, startHermes } from "../support/hermes";
import { AgentRun } from "../support/hooked-agent";
import { SUBAGENT_MARK } from "../support/model";

describe("what the scripted model has billed is counted", () => {
  let run;
  afterEach(() => run?.dispose());
  const connect = async (agent) => (run = await new AgentRun(agent).connect());
  const again = (prompt, ...flags) => run.agent.start(run.sandbox, run.model, prompt, ...flags).done;

  (hasClaude ? it : it.skip)("for Claude Code, with a subagent, a fork and a compaction", async () => {
    await connect({ setUp: (sandbox) => sandbox.brake("connect", "claude"), model: claudeModel, start: startClaude });
    const input = { description: "look", prompt: `${SUBAGENT_MARK} look`, run_in_background: false };
    await run.play(["echo one", { tool: "Agent", input }], [], "--model", "claude-sonnet-4-6");
    await again("Go on.", "--continue", "--fork-session", "--model", "claude-sonnet-4-6");
    assertLikeCcusage(run, { dollars: true });
    await again("/compact", "--continue");
    const { stdout } = await again("Go on.", "--continue", "--output-format", "json", "--model", "opus");
    assertBilled(run);
    const [ours, theirs] = [shown(run).dollars, JSON.parse(stdout).total_cost_usd];
    assert.ok(Math.abs(ours / theirs - 1) < 0.01, `$${ours} against Claude Code's own $${theirs}`);
  });

  (hasCodex ? it : it.skip)(
    "for Codex, with priority, a subagent that calls no tool, a fork and a compaction",
    async () => {
      await connect(codex);
      const flags = ["--model", "gpt-6-astra", "-c", 'service_tier="priority"'];
      await run.play(["echo one"], [], ...flags);
      // ccusage would take the subagent's response, which comes within a second, for a copy of its parent's.
      assertLikeCcusage(run, { dollars: true });
      run.model.main = [...codex.delegation];
      await again("Delegate.", ...flags, ...codex.resume);
      const [first] = readdirSync(run.sandbox.path(".agent-brake/state/sessions"));
      await again("Go on.", ...flags, "-c", "model_auto_compact_token_limit=500", "fork", first.split(".")[1]);
      assert.equal(run.sandbox.run("grep", ["-rq", '"type":"compacted"', run.sandbox.path(codex.history)]).status, 0);
      assertBilled(run);
      assertBilledUnwatched(run);
    },
  );

  (hasHermes ? it : it.skip)("for Hermes, with parallel calls, a subagent and a side call", async () => {
    await connect({ setUp() {} });
    const delegation = { tool: "delegate_task", input: { goal: `${SUBAGENT_MARK} look` } };
    const risky = "rm -rf ./absent";
    run.model = await hermesModel([["echo one", "echo two", "echo three"], delegation, risky], ["echo four"]);
    run.sandbox.write(
      ".hermes/config.yaml",
      hermesConfig(run.model, { more: "approvals: { mode: smart, timeout: 1 }" }),
    );
    run.sandbox.brake("connect", "hermes");
    await startHermes(run.sandbox, run.model, ["chat", "-q", "Look around."]).done;
    assert.ok(run.model.billed > run.model.requests.length, "a model judged the risky command");
    assertBilled(run);
    assertBilledUnwatched(run);
  });
});
