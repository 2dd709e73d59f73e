import assert from "node:assert/strict";
import { codex, codexModel, hasCodex, startCodex } from "../../support/codex";
import { Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";
import { configure } from "../../support/spending";
import { until } from "../../support/wait";

(hasCodex ? describe : describe.skip)("a limit on the plan, with the real Codex", () => {
  let sandbox, model;
  before(() => (sandbox = new Sandbox()));
  after(() => {
    model?.stop();
    sandbox.dispose();
  });

  it("holds it with nobody watching until the window resets, and the report tells of that", async () => {
    await codex.setUp(sandbox);
    configure(sandbox, { budget: { plan: { fiveHour: 80 } } });
    model = await codexModel([...times(4, (n) => `echo part ${n}`), { say: "All four parts are done." }]);
    const reset = Math.ceil(Date.now() / 1000) + 15;
    model.headers = {
      "x-codex-primary-used-percent": 85,
      "x-codex-primary-window-minutes": 300,
      "x-codex-primary-reset-at": reset,
    };
    const agent = startCodex(sandbox, model);
    assert.match((await until("the stop", () => sandbox.status().stops[0])).error, /85% used/);
    await until("a third request", () => model.requests.length > 2);
    assert.ok(Date.now() >= reset * 1000);
    assert.equal((await agent.done).status, 0);
    const { stdout } = sandbox.brake("report");
    assert.match(stdout, /Nothing waits for you[^]*Codex finished \(waited for its plan\)\. 4 calls[^]*All four parts/);
  });
});
