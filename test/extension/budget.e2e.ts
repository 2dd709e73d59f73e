import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { addToLedger } from "../../src/store/sessions/usage-ledger";
import { openHome } from "../../src/store/settings/home";
import { startOfDay } from "../../src/text/days";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { configure, MeteredSession, observe, passing } from "../support/spending";

(hasEditor ? describe : describe.skip)("budgets and jobs, in VS Code", () => {
  let sandbox, editor, window;
  const CONFIG = ".agent-brake/config.json";

  before(async () => {
    sandbox = new Sandbox();
    sandbox.write(CONFIG, '// Mine.\n{ "holdMinutes": 5 }\n');
    for (let n = 0; n < 40; n++) {
      const at = startOfDay(Date.now(), -1 - ((n * n) % 29)) + 36e6;
      const who =
        n % 4
          ? { agent: "claude", cwd: `/${n % 3 ? "work" : "old"}/shop` }
          : { agent: "hermes", cwd: "/srv", job: "digest" };
      const spent = { calls: 10 + n, tokens: 2e5 * (n + 1), dollars: 0.25 * (n + 1), minutes: n };
      addToLedger(openHome(sandbox.env), { at, session: `s${n}`, turn: at, ...who, ...spent });
    }
    editor = await new Editor(sandbox).start();
    window = await editor.open();
    await window.waitForStatus("Brake: Off");
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  const spend = (dollars) =>
    observe(sandbox, "s", [passing({ usage: { model: "claude-haiku-4-5", input: dollars * 1e6 } })]);
  const timeline = () => window.page.frameLocator("iframe.webview").frameLocator("#active-frame");

  it("offers a budget with the first agent, and Enter takes dollars a day", async () => {
    await window.command("Agent Brake: Connect Agent…");
    await window.pick("Claude Code");
    await window.notification("Claude Code is connected.").waitFor();
    await window.press(/No budget is set/, "Set Budget…");
    await window.row(/Calls a turn.*150 calls would have stopped none of 40 turns/).waitFor();
    await window.screenshot("set-budget");
    await window.page.keyboard.press("Enter");
    await window.enter("Dollars a day", "$5");
    await window.notification("The budget is now $5.00 a day.").waitFor();
    assert.match(sandbox.read(CONFIG), /Mine[^]*holdMinutes[^]*"dollars": 5/);
    await window.clearNotifications();
  });

  it("shows in the bar and its hover that 80% is used", async () => {
    spend(4);
    await window.waitForStatus("$4.00 of $5.00");
    await window.statusItem.hover();
    const hasText = /Today: 1 call, 4M tokens, \$4\.00\.\s*Your day's budget: \$4\.00 of \$5\.00/;
    await window.page.locator(".monaco-hover", { hasText }).waitFor();
    await window.screenshot("budget-near");
    await window.page.mouse.move(600, 200);
  });

  it("says whose limit is reached and what each choice allows, and takes a small step", async () => {
    spend(1);
    const offer =
      /your own limit of \$5\.00 a day\. Continue or an answer allows up to \$10\.00, and a small step up to \$6\.00/;
    await window.notification(offer).waitFor();
    await window.command("Agent Brake: Show Timeline");
    await timeline()
      .locator(".card", { hasText: /2 calls in .*5M tokens, \$5\.00/ })
      .waitFor();
    await window.command("Focus on Agents View");
    await window.viewRow(/day's budget.*\$5\.00 of \$5\.00/).waitFor();
    await window.screenshot("budget-stop");
    await window.press(offer, "Small Step");
    await window.waitForStatus("$5.00 of $6.00");
  });

  it("ends the grant when the limit changes, and shows a slip in the settings", async () => {
    await window.statusItem.click();
    await window.pick("Set Budget…");
    await window.pick(/Dollars a day.*now \$5\.00 a day/);
    await window.enter("Dollars a day", "30");
    await window.notification("The budget is now $30.00 a day.").waitFor();
    sandbox.write(CONFIG, '{ "budget": { "day": { "dolars": 30 } } }');
    await window.waitForStatus("Brake: Error");
    await window.statusItem.hover();
    await window.page.locator(".monaco-hover", { hasText: /is not a setting[^]*\$5\.00 of \$30\.00/ }).waitFor();
    await window.screenshot("budget-slip");
    await window.page.mouse.move(600, 200);
    configure(sandbox, { budget: { day: { dollars: 30 }, turn: { calls: 2 } } });
    observe(sandbox, "s", [{ type: "prompt", text: "Go on." }]);
    await window.waitForStatus("Brake: OK");
    await window.clearNotifications();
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
    const page = timeline();
    const row = (by, text) => page.locator(`table[aria-label="By ${by}"] tr`, { hasText: text }).waitFor();
    await row("agent", /Hermes.*38M tokens\$47\.50/);
    for (const name of ["work/shop", "old/shop"]) await row("project", name);
    await row("job", "digest");
    assert.equal(await page.locator(".days rect").count(), 16);
    await page.locator(".days text", { hasText: "Your limit: $30.00 a day" }).waitFor();
    await page.locator(".days h3").click();
    await window.page.keyboard.press("Tab");
    const firstDay = await page.locator(".days rect").first().getAttribute("aria-label");
    await page.locator(".days figcaption", { hasText: firstDay }).waitFor();
    await window.screenshot("spend");
    await window.page.setViewportSize({ width: 520, height: 900 });
    await page.locator("#history thead").first().waitFor({ state: "hidden" });
    const cell = page.locator("#history .listing td").nth(3);
    assert.match(await cell.evaluate((td) => getComputedStyle(td, "::before").content), /Reason/);
    await window.screenshot("spend-narrow");
    await window.page.setViewportSize({ width: 1200, height: 720 });
  });

  it("offers a plan's limits first, shows its windows, and holds the agent at one", async () => {
    configure(sandbox, {});
    await window.command("Agent Brake: Set Budget…");
    await window.pick("five-hour window");
    await window.enter("five-hour window", "80", "plan-limit");
    await window.notification("80% of a plan's five-hour window").waitFor();
    await window.clearNotifications();
    const resets_at = Math.round(Date.now() / 1000) + 3600;
    const rate_limits = {
      five_hour: { used_percentage: 85, resets_at },
      seven_day: { used_percentage: 30, resets_at },
    };
    const { command } = JSON.parse(sandbox.read(".claude/settings.json")).statusLine;
    sandbox.run("sh", ["-c", command], { input: JSON.stringify({ session_id: "night", rate_limits }) });
    await window.command("Agent Brake: Set Budget…");
    await window.row(/weekly window.*Claude Code is at 30%/).waitFor();
    assert.match(await window.row("").innerText(), /five-hour window/);
    await window.screenshot("plan-first");
    await window.page.keyboard.press("Escape");
    const held = new MeteredSession(sandbox, "night").pass();
    await window.notification("goes on by itself").waitFor();
    await window.screenshot("plan-stop");
    await window.press("goes on by itself", "Continue");
    await held;
    await window.statusItem.hover();
    await window.page.locator(".monaco-hover", { hasText: /85% of its five-hour window, which resets on/ }).waitFor();
    await window.screenshot("plan-hover");
  });

  it("mentions the report after an absence, and shows it at the top of History", async () => {
    const session = new MeteredSession(sandbox, "looping");
    await session.prompt("Fix the build.");
    configure(sandbox, { holdMinutes: 0 });
    session.respond({ input: 3e6 });
    await (
      await session.loop()
    ).reply;
    await session.send("SessionEnd");
    const at = Date.now() - 3_600_000;
    const spent = { calls: 40, tokens: 4e6, dollars: 2.5, minutes: 9 };
    addToLedger(openHome(sandbox.env), { at, turn: at, agent: "codex", session: "x", cwd: "/work/blog", ...spent });
    await window.page.goto("about:blank");
    const left = new Date(at - 2 * 3_600_000);
    utimesSync(sandbox.path(".agent-brake/state/present"), left, left);
    window = await editor.open();
    await window.notification("Agents worked while you were away").waitFor();
    await window.screenshot("report-mention");
    await window.press("Agents worked while you were away", "Show Report");
    const report = timeline().locator("#report");
    await report.locator("tr", { hasText: /Fix the build.*was stopped.*3 calls, \$3\.00/ }).waitFor();
    await report.locator("tr", { hasText: /no rule to make target.*3 failed calls/ }).waitFor();
    await window.screenshot("report");
    await report.locator(".card", { hasText: "Fix the build" }).getByRole("button").click();
    await window.notification("ended with no answer").waitFor();
    await window.page.setViewportSize({ width: 520, height: 900 });
    await window.screenshot("report-narrow");
  });
});
