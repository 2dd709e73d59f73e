// Compares our totals with what the scripted model has billed, for the agents that test/agents/billing.e2e.ts leaves out.
import assert from "node:assert/strict";
import { Overview } from "../src/features/status/overview";
import { openHome } from "../src/store/settings/home";
import { assertBilled, assertBilledUnwatched, shown } from "../test/support/billing";
import { copilot, hasCopilot } from "../test/support/copilot";
import { dsh, hasDsh } from "../test/support/dsh";
import { gemini, hasGemini } from "../test/support/gemini";
import { AgentRun, TOKENS } from "../test/support/hooked-agent";
import { SUBAGENT_MARK } from "../test/support/model";
import { hasOpenClaw, openclaw, startGateway } from "../test/support/openclaw";
import { hasKilo, hasOpenCode, hasOpenCode2, kilo, opencode, opencode2 } from "../test/support/opencode";
import { hasQwen, qwen } from "../test/support/qwen";
import { until } from "../test/support/wait";

describe("what the scripted model has billed is counted", () => {
  let run;
  afterEach(() => run?.dispose());
  const again = (prompt, ...flags) => run.agent.start(run.sandbox, run.model, prompt, ...flags).done;

  async function delegate(agent) {
    run = await new AgentRun(agent).connect();
    await run.play([...agent.delegation], ["echo one", ...(agent.report ?? [])]);
    assert.equal(run.model.subagent.length, 0, "a subagent has played its script");
  }

  (hasGemini ? it : it.skip)("for Gemini CLI, with a subagent", async () => {
    await delegate(gemini);
    assertBilled(run);
    assertBilledUnwatched(run);
  });

  (hasCopilot ? it : it.skip)("for Copilot CLI, with a subagent and a compaction", async () => {
    await delegate(copilot);
    await again("/compact", "--continue");
    const history = run.sandbox.path(copilot.history);
    assert.equal(run.sandbox.run("grep", ["-rq", "compactionTokensUsed", history]).status, 0);
    // No hook follows the compaction, so it is counted by the next prompt or, as here, by `brake usage`.
    assert.equal(shown(run).tokens, run.model.billed * TOKENS);
    assertBilled(run);
    assertBilledUnwatched(run);
  });

  (hasDsh ? it : it.skip)("for DeepSeek Harness, with a subagent and a title", async () => {
    await delegate(dsh);
    assertBilled(run);
    assertBilledUnwatched(run, 1);
  });

  (hasQwen ? it : it.skip)("for Qwen Code, with a subagent", async () => {
    await delegate(qwen);
    assertBilled(run);
    assertBilledUnwatched(run);
  });

  (hasOpenClaw ? it : it.skip)("for OpenClaw, with a subagent", async () => {
    run = await new AgentRun(openclaw).connect();
    const args = { task: `${SUBAGENT_MARK} build it`, context: "isolated" };
    run.model = await openclaw.model([{ tool: "tool_call", input: { id: "sessions_spawn", args } }], ["echo one"]);
    const gateway = await startGateway(run.sandbox, run.model);
    await gateway.say("Have it built.");
    await until("its report", () => run.model.requests.some(({ text }) => text.includes("[Inter-session message] s")));
    const sessions = () => new Overview(openHome(run.sandbox.env)).status().sessions;
    await until("the turns to end", () => sessions().every(({ phase }) => phase === "idle"));
    assert.equal(run.model.subagent.length, 0, "a subagent has played its script");
    assertBilled(run);
    assertBilledUnwatched(run);
  });

  for (const [title, agent, installed] of [
    ["OpenCode", opencode, hasOpenCode],
    ["OpenCode 2", opencode2, hasOpenCode2],
    ["Kilo Code", kilo, hasKilo],
  ])
    (installed ? it : it.skip)(`for ${title}, with a subagent and a fork`, async () => {
      await delegate(agent);
      await again("Go on.", "--continue", "--fork");
      assertBilled(run);
      assertBilledUnwatched(run, run.model.asides.length);
    });
});
