import assert from "node:assert/strict";
import { addToLedger } from "../../src/store/sessions/usage-ledger";
import { openHome } from "../../src/store/settings/home";
import { startOfDay } from "../../src/text/days";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { times } from "../support/scenario";
import { observe, passing } from "../support/spending";
import { until } from "../support/wait";

(hasEditor ? describe : describe.skip)("budgets and jobs, in VS Code", () => {
  let sandbox, editor, window;
  const CONFIG = ".agent-brake/config.json";

  before(async () => {
    sandbox = new Sandbox();
    sandbox.brake("connect", "claude");
    sandbox.write(CONFIG, '// Mine.\n{ "holdMinutes": 5 }\n');
    for (let n = 0; n < 40; n++) {
      const at = startOfDay(Date.now(), -1 - ((n * n) % 29)) + 36e6;
      const who =
        n % 4
          ? { agent: "claude", cwd: `/work/${n % 3 ? "shop" : "blog"}` }
          : { agent: "hermes", cwd: "/srv", job: "digest" };
      const spent = { calls: 10 + n, tokens: 2e5 * (n + 1), dollars: 0.25 * (n + 1), minutes: n };
      addToLedger(openHome(sandbox.env), { at, session: `s${n}`, turn: at, ...who, ...spent });
    }
    editor = await new Editor(sandbox).start();
    window = await editor.open();
    await window.waitForStatus("Brake: OK");
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("proposes limits from the history, and saves them as the user changes them", async () => {
    await window.command("Agent Brake: Set Budget…");
    await window.row(/150 calls a turn.*would have stopped none of 40 turns/).waitFor();
    await window.screenshot("set-budget");
    await window.page.keyboard.press("Enter");
    await window.enter("1 of 2", "2");
    await window.enter("2 of 2", "$1,200.50");
    await window.notification("The budget is now 2 calls a turn, $1,200.50 a day.").waitFor();
    assert.match(sandbox.read(CONFIG), /Mine[^]*holdMinutes[^]*"calls": 2[^]*"dollars": 1200.5/);
  });

  it("asks at the limit, and has today's spend in the tooltip", async () => {
    observe(
      sandbox,
      "s",
      times(2, () => passing({ usage: { model: "claude-haiku-4-5", input: 1e6 } })),
    );
    await window.notification(/budget is used up \(2 of 2 calls\)/).waitFor();
    await window.statusItem.hover();
    await window.page.locator(".monaco-hover", { hasText: "Today: 2 calls, 2M tokens, $2.00." }).waitFor();
    await window.screenshot("budget");
    await window.page.mouse.move(600, 200);
    await window.press(/budget is used up/, "Continue");
    await until("the stop to close", () => observe(sandbox, "s", [])[0].stop === null);
  });

  it("takes the answer to a parked job", async () => {
    const run = (id, lines) => observe(sandbox, id, lines, { BRAKE_JOB: "digest" });
    for (const id of ["one", "two"]) run(id, [passing(), passing()]);
    await window.notification(/“digest” is parked/).waitFor();
    await window.waitForStatus("Brake: STOP");
    await window.screenshot("parked-job");
    await window.press(/“digest” is parked/, "Answer…");
    await window.enter("Answer", "Skip the archive.");
    await window.notification("next run gets your answer").waitFor();
    assert.equal(run("three", [])[0].answer, "Skip the archive.");
  });

  it("draws the spend by day, agent, project and job", async () => {
    await window.clearNotifications();
    await window.command("Agent Brake: Show History");
    const page = window.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    const row = (by, text) => page.locator(`table[aria-label="Spend by ${by}"] tr`, { hasText: text }).waitFor();
    await row("agent", /Hermes.*38M tokens\$47\.50/);
    await row("project", "shop");
    await row("job", "digest");
    assert.equal(await page.locator(".days rect").count(), 16);
    await window.screenshot("spend");
    await window.page.setViewportSize({ width: 520, height: 900 });
    await window.screenshot("spend-narrow");
  });
});
