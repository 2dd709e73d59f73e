import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { claudeModel, hasClaude, startClaude } from "../../support/claude";
import { hasHermes, hermesConfig, hermesModel, startHermes } from "../../support/hermes";
import { TOKENS } from "../../support/hooked-agent";
import { SUBAGENT_MARK } from "../../support/model";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { attend, failingBuild, times } from "../../support/scenario";
import { until } from "../../support/wait";

/** VS Code's own Node has SQLite. */
const NEWER_NODE = process.env.TEST_CODE_SERVER && join(dirname(process.env.TEST_CODE_SERVER), "node");

describe("what a loop costs", () => {
  let sandbox, build, model;
  beforeEach(() => {
    sandbox = new Sandbox();
    build = failingBuild(sandbox);
  });
  afterEach(() => {
    model?.stop();
    sandbox.dispose();
  });
  const loop = () => ["echo before", times(2, build.command), "ls", build.command, build.command];

  /** Holds the agent at its stop, checks each place that shows the cost, and lets it end. */
  async function assertCost(start, responses) {
    const watch = await attend(sandbox);
    const agent = start();
    const { id } = await watch.nextStop();
    const tokens = responses * TOKENS;
    await until(`a cost of ${tokens}`, () => sandbox.status().stops[0].tokens === tokens);
    assert.equal(sandbox.status().actions[0].tokens, tokens);
    assert.match(sandbox.brake("status").stdout, new RegExp(`STOP.*\\(${tokens.toLocaleString("en")} tokens\\)`));
    sandbox.brake("answer", id, "Leave it.");
    await agent.done;
    assert.match(sandbox.brake("log").stdout, new RegExp(` stop .* tokens=${tokens} `));
  }

  (hasClaude ? it : it.skip)(
    "is read from Claude Code's transcript, whose replay has the same stop and cost",
    async () => {
      sandbox.brake("connect", "claude");
      model = await claudeModel(loop());
      await assertCost(() => startClaude(sandbox, model), 4);
      const { looped } = JSON.parse(sandbox.brake("audit", "--json").stdout);
      assert.equal(looped[0].tokens, 4 * TOKENS);
      assert.deepEqual(JSON.parse(sandbox.brake("replay", "--json", looped[0].file).stdout).stops, [
        { step: 6, reason: "limit" },
      ]);

      rmSync(looped[0].file);
      assert.match(sandbox.brake("log").stdout, / stop .* tokens=4040 /);
    },
  );

  (hasClaude ? it : it.skip)("is read from the transcript of Claude Code's subagent", async () => {
    sandbox.brake("connect", "claude");
    const input = { description: "build", prompt: `${SUBAGENT_MARK} build it`, run_in_background: false };
    model = await claudeModel([{ tool: "Agent", input }], times(3, build.command));
    await assertCost(() => startClaude(sandbox, model), 3);
    const { sessions, tokens } = JSON.parse(sandbox.brake("audit", "--json").stdout);
    assert.deepEqual([sessions, tokens], [{ claude: 1 }, 3 * TOKENS]);
  });

  (hasHermes ? it : it.skip)("is sent by Hermes, whose database replays to the same stop", async () => {
    model = await hermesModel(loop());
    sandbox.write(".hermes/config.yaml", hermesConfig(model));
    sandbox.brake("connect", "hermes");
    await assertCost(() => startHermes(sandbox, model, ["chat", "-q", "Make the build pass."]), 4);

    const database = sandbox.path(".hermes/state.db");
    const before = sandbox.read(database);
    for (const node of [process.execPath, NEWER_NODE].filter(Boolean)) {
      const replayed = sandbox.run(node, [BRAKE, "replay", "--json", database]);
      const audited = sandbox.run(node, [BRAKE, "audit"]).stdout;
      const [{ step, reason, session }, ...others] = JSON.parse(replayed.stdout).stops;
      // Hermes runs only one of two identical parallel calls.
      assert.deepEqual([step, reason, others], [5, "limit", []]);
      assert.ok(readdirSync(sandbox.path(".agent-brake/state/sessions")).includes(`hermes.${session}.jsonl`));
      assert.match(audited, /failed 3 times.*about 4,040 tokens\n {2}The whole session took 6,060 tokens/);
    }
    assert.equal(sandbox.read(database), before);
  });

  it("is unknown unless every response is known, and counts parallel calls' response once", () => {
    const observe = (session, fields) =>
      sandbox.run(process.execPath, [BRAKE, "observe", "--session", session], {
        input: JSON.stringify({ input: session, exitCode: 2, output: "error: no", ...fields }),
      });
    for (const batch of ["a", "a", "b"]) observe("make", { tokens: 70, batch });
    for (const tokens of [70, null]) observe("ninja", { tokens });
    for (const tokens of [70, 80]) observe("bazel", { tokens, at: "2026-03-02T09:00:05Z" });
    sandbox.brake("record", "deploy");
    const costs = sandbox.status().actions.map(({ name, tokens }) => [name, tokens]);
    assert.deepEqual(Object.fromEntries(costs), { make: 140, ninja: null, bazel: 150, deploy: null });
    assert.match(sandbox.brake("status").stdout, /“ninja”.*tokens unknown/);
  });
});
