// Compares our totals with what the scripted model has billed, for the agents that test/agents/billing.e2e.ts leaves out.
import assert from "node:assert/strict";
import { assertBilled, assertBilledUnwatched } from "../test/support/billing";
import { copilot, hasCopilot } from "../test/support/copilot";
import { dsh, hasDsh } from "../test/support/dsh";
import { gemini, hasGemini } from "../test/support/gemini";
import { AgentRun } from "../test/support/hooked-agent";
import { SUBAGENT_MARK } from "../test/support/model";
import { hasKilo, hasOpenCode, hasOpenCode2, kilo, opencode, opencode2 } from "../test/support/opencode";

describe("what the scripted model has billed is counted", () => {
  let run;
  afterEach(() => run?.dispose());
  const again = (prompt, ...flags) => run.agent.start(run.sandbox, run.model, prompt, ...flags).done;

  async function delegate(agent) {
    run = await new AgentRun(agent).connect();
    await run.play([...agent.delegation], ["echo one", ...(agent.report ?? [])]);
    const isSubagents = ({ text }) => text.includes(SUBAGENT_MARK) && !/Make.the.build/.test(text);
    assert.ok(run.model.requests.some(isSubagents), "a subagent has asked the model");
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
    assertBilled(run);
    assertBilledUnwatched(run);
  });

  (hasDsh ? it : it.skip)("for DeepSeek Harness, with a subagent and a title", async () => {
    await delegate(dsh);
    assertBilled(run);
    assertBilledUnwatched(run, 1);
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
