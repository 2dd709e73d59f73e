// What must hold for every real agent, for those that have only one story among the tests.
import assert from "node:assert/strict";
import { AgentRun, TOKENS } from "../test/support/hooked-agent";
import { hasKilo, hasOpenCode2, kilo, opencode2 } from "../test/support/opencode";
import { hasQwen, qwen } from "../test/support/qwen";
import { attend, times } from "../test/support/scenario";
import { meetsTheBrake } from "./basics";

for (const [title, agent, installed] of [
  ["OpenCode 2", opencode2, hasOpenCode2],
  ["Kilo Code", kilo, hasKilo],
  ["Qwen Code", qwen, hasQwen],
]) {
  (installed ? describe : describe.skip)(`the real ${title}`, () => {
    let run;
    beforeEach(async () => (run = await new AgentRun(agent).connect()));
    afterEach(() => run.dispose());

    meetsTheBrake(() => run);

    it("brings the answer to the subagent that was held", async () => {
      const watch = await attend(run.sandbox);
      const running = await run.start([...agent.delegation], times(4, run.build.command));
      run.sandbox.brake("answer", (await watch.nextStop()).id, "Skip the build.");
      await running.done;
      const told = run.model.requests.filter(({ text }) => text.includes("Skip the build."));
      assert.deepEqual([...new Set(told.map(({ lane }) => lane))], ["subagent"]);
      const [{ tokens }] = JSON.parse(run.sandbox.brake("usage", "--json").stdout);
      assert.equal(tokens, run.model.requests.length * TOKENS);
    });

    if (agent === opencode2)
      it("is noticed by the doctor and the status when it has not loaded our plugin", async () => {
        const file = ".config/opencode/plugins/agent-brake.js";
        const plugin = run.sandbox.read(file);
        run.sandbox.write(file, "export const AgentBrake = async () => ({});\n");
        await run.play(times(8, run.build.command));
        run.sandbox.write(file, plugin);
        assert.equal(run.build.runs(), 8);
        assert.match(run.sandbox.status().fault, /OpenCode was working at .* it is not watched/);
        assert.equal(run.sandbox.brake("doctor").status, 1);
      });

    if (agent === qwen)
      it("has its turn ended before Qwen Code gives up on the hold, and gets a late answer with the next prompt", async () => {
        const watch = await attend(run.sandbox);
        const running = await run.start(times(12, run.build.command));
        const { id } = await watch.nextStop();
        const { status } = await running.done;
        assert.deepEqual([status, run.build.runs(), run.model.requests.length], [0, 3, 3]);
        assert.equal(run.sandbox.brake("answer", id, "Skip the build.").status, 0);
        run.model.main = [];
        await run.resume("Go on.");
        assert.match(run.model.requests[3].text, /Skip the build\./);
      });
  });
}
