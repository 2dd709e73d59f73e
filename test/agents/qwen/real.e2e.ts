// One story of the real agent. stress/new-agents.stress.ts has the rest.
import assert from "node:assert/strict";
import { AgentRun, interruptsItsSubagent, TOKENS } from "../../support/hooked-agent";
import { HEAD } from "../../support/lint";
import { hasQwen, qwen } from "../../support/qwen";
import { attend, times } from "../../support/scenario";

(hasQwen ? describe : describe.skip)("the real Qwen Code", () => {
  let run;
  beforeEach(async () => (run = await new AgentRun(qwen).connect()));
  afterEach(() => run.dispose());

  interruptsItsSubagent(() => run);

  it("is instructed, gated, hinted, held and answered, and ends its turn once nobody attends", async () => {
    const { sandbox, build } = run;
    sandbox.write(".agent-brake/self-regulation.md", "Always wear a helmet.");
    const lesson = qwen.write(sandbox.path(".qwen/skills/notes/SKILL.md"), `${HEAD}The browser tool does not work.\n`);
    const watch = await attend(sandbox);
    // Qwen Code itself gives up at the fifth identical call in a row.
    const running = await run.start([lesson, ...times(3, build.command), ...times(9, `${build.command} again`)]);

    const first = await watch.nextStop();
    assert.deepEqual([build.runs(), run.model.requests.length], [3, 4]);
    assert.equal(sandbox.status().stops[0].tokens, 3 * TOKENS);
    sandbox.brake("answer", first.id, "Try the mirror.");
    await watch.nextStop(first);
    watch.kill("SIGTERM");
    assert.equal((await running.done).status, 0);

    assert.equal(build.runs(), 6, sandbox.brake("log").stdout);
    assert.deepEqual(run.model.occurrences("Always wear a helmet."), times(7, 1));
    assert.deepEqual(run.model.occurrences("This call was not made").slice(0, 2), [0, 1]);
    assert.deepEqual(run.model.occurrences("[Agent Brake L1]").slice(0, 4), [0, 0, 0, 1]);
    assert.deepEqual(run.model.occurrences("Try the mirror."), [0, 0, 0, 0, 1, 1, 1]);
    assert.deepEqual(run.decisions("fault"), []);
    const [{ calls, tokens }] = JSON.parse(sandbox.brake("usage", "--json").stdout);
    assert.deepEqual([calls, tokens], [7, 7 * TOKENS]);

    const [looped] = JSON.parse(sandbox.brake("audit", "--json").stdout).looped;
    assert.deepEqual([looped.agent, looped.cwd, looped.tokens], ["qwen", sandbox.project, 6 * TOKENS]);
  });
});
