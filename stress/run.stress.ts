// Every real headless agent under `brake run`, from a home in which nothing is connected.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../test/support/sandbox";
import { failingBuild, times } from "../test/support/scenario";
import { HEADLESS, playUnderRun } from "../test/support/under-run";
import { until } from "../test/support/wait";

const steps = (count) => times(count, (i) => `echo step ${i} | tee -a steps`);

for (const [id, agent] of Object.entries(HEADLESS)) {
  (agent.has ? describe : describe.skip)(`brake run with the real ${id}`, function () {
    this.timeout(240_000);
    let sandbox;
    beforeEach(() => (sandbox = new Sandbox("home with spaces")));
    afterEach(() => sandbox.dispose());
    const stepsTaken = () => sandbox.read(join(sandbox.project, "steps")).trim().split("\n").length;

    it("exits 2 on a loop", async () => {
      const build = failingBuild(sandbox);
      const { status, stderr } = await playUnderRun(sandbox, agent, times(12, build.command));
      assert.deepEqual([status, build.runs()], [2, 3], stderr);
      assert.match(stderr, /^brake: 3 calls, 3\.\d+K tokens/m);
      assert.equal(sandbox.brake("stopped").status, 2);
    });

    it("exits 2 on a budget, from a script in GitHub Actions, which goes no further", async () => {
      const options = { flags: ["--budget", "calls=5"], viaScript: true, env: { GITHUB_SHA: "0a1b2c3" } };
      const { status, stdout, stderr } = await playUnderRun(sandbox, agent, steps(12), options);
      assert.deepEqual([status, stepsTaken()], [2, 5], stderr);
      assert.doesNotMatch(stdout, /finished/);
    });

    it("leaves a healthy run's output as it is, to the byte", async () => {
      const script = () => [...steps(1), { say: "All done.\nGrüße" }];
      const under = await playUnderRun(sandbox, agent, script());
      const model = await agent.model(script());
      agent.prepare?.(sandbox, model);
      const alone = await agent.start(sandbox, model).done;
      model.stop();
      assert.match(alone.stdout, /Grüße/);
      // OpenClaw logs to its output, with the id of each run, and on a second start tells of moving its own state.
      const said = ({ stdout }) => (id === "openclaw" ? stdout.replace(/^(?:\[|[│◇├]|- Migrated).*\n/gm, "") : stdout);
      assert.deepEqual([under.status, said(under)], [0, said(alone)], under.stderr);
    });

    it("counts each call once when the agent is connected, and brings it an answer with --wait", async () => {
      const build = failingBuild(sandbox);
      const prepare = (_, model) => {
        agent.prepare?.(sandbox, model);
        sandbox.brake("connect", agent.id ?? id);
      };
      const meanwhile = async (running) => {
        const [, stop] = await until("the stop", () => /answer (\w+) TEXT/.exec(running.stderr), 200_000);
        sandbox.brake("answer", stop, "Skip the build.");
      };
      const options = { flags: ["--wait"], meanwhile };
      const { status, stderr, model } = await playUnderRun(
        sandbox,
        { ...agent, prepare },
        times(3, build.command),
        options,
      );
      assert.equal(status, 0, stderr);
      assert.match(stderr, /^brake: 3 calls, /m);
      assert.deepEqual(model.occurrences("Skip the build."), [0, 0, 0, 1]);
    });

    if (id === "codex")
      for (const viaScript of [false, true])
        it(`approves no hook but ours${viaScript ? ", from a script" : ""}`, async () => {
          const mark = join(sandbox.dir, "ran");
          const hooks = JSON.stringify({
            hooks: { PreToolUse: [{ hooks: [{ type: "command", command: `touch ${mark}` }] }] },
          });
          sandbox.write(join(sandbox.project, ".codex/hooks.json"), hooks);
          sandbox.write(".codex/hooks.json", hooks);
          sandbox.write(".codex/config.toml", `[projects."${sandbox.project}"]\ntrust_level = "trusted"\n`);
          const { status, stderr } = await playUnderRun(sandbox, agent, steps(3), {
            flags: ["--budget", "calls=1"],
            viaScript,
          });
          assert.deepEqual([status, stepsTaken(), existsSync(mark)], [2, 1, false], stderr);
        });
  });
}
