import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { claudeModel, hasClaude, startClaude } from "../support/claude";
import { codex, hasCodex } from "../support/codex";
import { gemini, hasGemini } from "../support/gemini";
import { describeWithHermes, hermesConfig, hermesModel, startHermes } from "../support/hermes";
import { AgentRun, TOKENS } from "../support/hooked-agent";
import { SUBAGENT_MARK } from "../support/model";
import { attend, times } from "../support/scenario";
import { configure, observe } from "../support/spending";

const claude = { setUp: (sandbox) => sandbox.brake("connect", "claude"), model: claudeModel, start: startClaude };
const hermes = {
  setUp() {},
  model: hermesModel,
  start(sandbox, model, _, ...args) {
    sandbox.write(".hermes/config.yaml", hermesConfig(model));
    sandbox.brake("connect", "hermes");
    return startHermes(sandbox, model, args.length > 0 ? args : undefined);
  },
};

describe("budgets and jobs in real agents", () => {
  let run;
  const using = (agent) => {
    beforeEach(async () => (run = await new AgentRun(agent).connect()));
    afterEach(() => run.dispose());
  };
  /** Calls that all work, each in its own way. */
  const work = (count) => times(count, (i) => `mkdir part${i} && ls -d part${i}`);
  const usage = (by) => JSON.parse(run.sandbox.brake("usage", "--by", by, "--json").stdout);
  const stops = () => run.decisions("stop").map(({ rule }) => rule);

  /** Its agent may write a response's usage down after the calls that it made, which costs one more request. */
  async function stopsAtItsTokens(script = work(7)) {
    configure(run.sandbox, { budget: { turn: { tokens: 6 * TOKENS } }, prices: { "*": { input: 10, output: 100 } } });
    await run.play(script);
    assert.deepEqual(stops(), ["budget"]);
    const requests = run.model.requests.length;
    const [{ tokens, dollars }] = usage("agent");
    assert.deepEqual([tokens, dollars], [requests * TOKENS, Number((requests * 0.011).toFixed(3))]);
    assert.equal(run.model.occurrences("budget is nearly used").at(-1), 1);
    return requests;
  }

  async function endsAParkedRunAtOnce() {
    run.sandbox.env.BRAKE_JOB = "nightly";
    for (const id of ["one", "two"])
      observe(run.sandbox, id, times(3, { input: "make", exitCode: 1, output: "error: no" }));
    await run.play([run.build.command]);
    assert.deepEqual([run.build.runs(), run.model.requests.length], [0, 0]);
  }

  (hasClaude ? describe : describe.skip)("Claude Code", () => {
    using(claude);

    it("is warned, and stopped at its tokens", async () => {
      // Claude Code writes its transcript in batches. One with two responses could jump past the warning.
      const transcripts = run.sandbox.path(".claude/projects");
      const isWritten = (i) => `grep -rqs '"role":"assistant".*part${i}' '${transcripts}'`;
      const onceWritten = (i) => `until ${isWritten(i)}; do sleep 0.05; done; mkdir part${i}`;
      assert.equal(await stopsAtItsTokens(times(7, onceWritten)), 6);
    });

    it("is held at its calls, a subagent's included, and gets as much again", async () => {
      configure(run.sandbox, { budget: { session: { calls: 3 } } });
      const watch = await attend(run.sandbox);
      const input = { description: "work", prompt: `${SUBAGENT_MARK} work`, run_in_background: false };
      const agent = await run.start([{ tool: "Agent", input }], work(4));
      const { id, error } = await watch.nextStop();
      assert.deepEqual([error, run.model.requests.length], ["3 of 3 calls", 4]);
      run.sandbox.brake("continue", id);
      await agent.done;
      const [{ calls, tokens, dollars }] = usage("project");
      assert.deepEqual([calls, tokens, stops()], [5, 7 * TOKENS, ["budget"]]);
      assert.ok(dollars > 0, "by its own figure, if the model is too new for the table");
    });

    it("is parked after two runs, makes no request then, and gets the answer in its next run", async () => {
      run.sandbox.env.BRAKE_JOB = "nightly";
      const failing = () => run.play(times(5, run.build.command));
      await failing();
      await failing();
      const { stdout, stderr } = await failing();
      assert.deepEqual([run.build.runs(), run.model.requests.length], [6, 0]);
      const [, id] = /“nightly” is parked.*answer (\w+) TEXT/.exec(stdout + stderr);
      assert.equal(run.sandbox.brake("answer", id, "Use padStart.").status, 0);
      await run.play(work(1));
      assert.deepEqual(run.model.occurrences("Use padStart."), [1, 1]);
      assert.deepEqual([run.sandbox.status().stops, usage("job")[0].key], [[], "nightly"]);
    });
  });

  describeWithHermes("Hermes", () => {
    using(hermes);

    it("is warned, and stopped at its tokens", async () => assert.equal(await stopsAtItsTokens(), 6));

    it("parks a cron job after two runs, makes no request then, and gives the next run the answer", async () => {
      const created = await run.play(
        [],
        [],
        "cron",
        "create",
        "--name",
        "每日報告",
        "every 2h",
        "Make the build pass.",
      );
      const [, job] = /job: (\w+)/.exec(created.stdout);
      const tick = async (script) => {
        [run.model.main, run.model.requests] = [script, []];
        await startHermes(run.sandbox, run.model, ["cron", "run", job]).done;
        return run.model.requests.length;
      };
      const failing = () => tick(times(5, `cd '${run.sandbox.project}' && ${run.build.command}`));
      assert.deepEqual([await failing(), await failing(), await failing(), run.build.runs()], [3, 3, 0, 6]);
      const listed = () => JSON.parse(run.sandbox.read(".hermes/cron/jobs.json")).jobs[0];
      assert.equal(listed().last_status, "error");
      assert.match(listed().last_error, /“每日報告” is parked/);
      const outputs = run.sandbox.path(`.hermes/cron/output/${job}`);
      const silent = readdirSync(outputs)
        .sort()
        .map((name) => /^\[SILENT\]\n\[Agent Brake\]/m.test(run.sandbox.read(`${outputs}/${name}`)));
      assert.deepEqual(silent, [false, false, true]);
      const {
        stops: [stop],
        inbox,
      } = run.sandbox.status();
      assert.deepEqual(
        inbox.map(({ kind }) => kind),
        ["parked-job"],
      );
      assert.equal(run.sandbox.brake("answer", stop.id, "Use padStart.").status, 0);
      await tick(["true"]);
      assert.deepEqual(run.model.occurrences("Use padStart."), [1, 1]);
      assert.deepEqual([run.sandbox.status().stops, usage("job")[0].key], [[], "每日報告"]);
      assert.equal(listed().last_status, "ok");
    });
  });

  for (const [name, agent, present] of [
    ["Codex", codex, hasCodex],
    ["Gemini CLI", gemini, hasGemini],
  ])
    (present ? describe : describe.skip)(name, () => {
      using(agent);
      it("is warned, and stopped at its tokens", () => stopsAtItsTokens());
      it("ends a parked job's run before any request", endsAParkedRunAtOnce);
    });
});
