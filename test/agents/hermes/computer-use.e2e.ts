import assert from "node:assert/strict";
import { describeWithHermes, hermesConfig, hermesModel, startHermes } from "../../support/hermes";
import { Sandbox } from "../../support/sandbox";

describeWithHermes("computer use in the real Hermes", () => {
  let sandbox, model;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => {
    model?.stop();
    sandbox.dispose();
  });

  it("refuses a click outside the screen and the keys after it, and still lets the agent look", async () => {
    const acts = [
      { action: "capture", app: "Mail" },
      { action: "click", coordinate: [10, 10] },
      { action: "click", coordinate: [5000, 10] },
      { action: "key", keys: "return" },
      { action: "capture", app: "Mail" },
    ];
    model = await hermesModel(acts.map((input) => ({ tool: "computer_use", input })));
    sandbox.write(".hermes/config.yaml", hermesConfig(model));
    sandbox.brake("connect", "hermes");
    // Hermes' own stand-in for a desktop: a window of 1024 by 768 that accepts everything.
    const env = { HERMES_COMPUTER_USE_BACKEND: "noop", HERMES_CUA_DRIVER_CMD: "/bin/true" };
    await startHermes(sandbox, model, ["-z", "Send the mail.", "-t", "computer_use,terminal"], { env }).done;
    assert.deepEqual(model.occurrences("the point 5000,10 lies outside"), [0, 0, 0, 1, 2, 2]);
    assert.deepEqual(sandbox.status().stops, []);
  });
});
