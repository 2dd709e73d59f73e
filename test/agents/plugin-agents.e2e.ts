// One run of each real agent. stress/plugin-agents.stress.ts has the rest.
import assert from "node:assert/strict";
import { assertBilled } from "../support/billing";
import { dsh, hasDsh } from "../support/dsh";
import { AgentRun, TOKENS } from "../support/hooked-agent";
import { HEAD } from "../support/lint";
import { hasKilo, hasOpenCode, hasOpenCode2, kilo, opencode, opencode2 } from "../support/opencode";
import { attend, times } from "../support/scenario";

for (const [title, agent, installed] of [
  ["OpenCode", opencode, hasOpenCode],
  ["OpenCode 2", opencode2, hasOpenCode2],
  ["Kilo Code", kilo, hasKilo],
  ["DeepSeek Harness", dsh, hasDsh],
]) {
  (installed ? describe : describe.skip)(`the real ${title}`, () => {
    let run;
    beforeEach(async () => (run = await new AgentRun(agent).connect()));
    afterEach(() => run.dispose());

    it("is instructed, gated, hinted, held and answered, and ends its turn once nobody attends", async () => {
      const { sandbox, build } = run;
      sandbox.write(".agent-brake/self-regulation.md", "Always wear a helmet.");
      const lesson = agent.write(
        sandbox.path(".agents/skills/notes/SKILL.md"),
        `${HEAD}The browser tool does not work.\n`,
      );
      const watch = await attend(sandbox);
      const running = await run.start([lesson, ...times(12, build.command)]);

      const first = await watch.nextStop();
      assert.deepEqual([build.runs(), run.model.requests.length], [3, 4]);
      assert.equal(sandbox.status().stops[0].tokens, 3 * TOKENS);
      sandbox.brake("answer", first.id, "Try the mirror.");
      await watch.nextStop(first);
      watch.kill("SIGTERM");
      const { stderr } = await running.done;

      assert.equal(build.runs(), 6);
      assert.match(stderr, /Agent Brake.*sh build\.sh/);
      assert.deepEqual(run.model.occurrences("Always wear a helmet."), times(7, 1));
      assert.deepEqual(run.model.occurrences("This call was not made").slice(0, 2), [0, 1]);
      assert.deepEqual(run.model.occurrences("[Agent Brake L1]").slice(0, 4), [0, 0, 0, 1]);
      assert.deepEqual(run.model.occurrences("Try the mirror."), [0, 0, 0, 0, 1, 1, 1]);
      assert.deepEqual(run.decisions("fault"), []);

      const [looped] = JSON.parse(sandbox.brake("audit", "--json").stdout).looped;
      assert.deepEqual([looped.agent, looped.cwd, looped.tokens], [agent.id, sandbox.project, 6 * TOKENS]);
      assertBilled(run);
    });
  });
}
