import assert from "node:assert/strict";
import { join } from "node:path";
import { Editor, hasEditor } from "../support/editor";
import { Sandbox } from "../support/sandbox";
import { contextOf, HookedSession } from "../support/scenario";
import { migration, StoredSession } from "../support/stored";
import { until } from "../support/wait";

(hasEditor ? describe : describe.skip)("the overview in VS Code", () => {
  let sandbox, editor, window, page;
  const row = (text) => window.viewRow(text);
  const named = () => sandbox.status().actions.map(({ name }) => name);
  const says = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

  before(async () => {
    sandbox = new Sandbox();
    const keys = [{ key: "f9", command: "agentBrake.resetRow" }];
    sandbox.write(join(sandbox.dir, "user/User/keybindings.json"), JSON.stringify(keys));
    editor = await new Editor(sandbox).start();
    window = await editor.open();
    page = window.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await window.waitForStatus("Brake: Off");
    await window.page.getByRole("tab", { name: "Agent Brake" }).click();
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await window.screenshot(`failed ${this.currentTest.title}`);
  });
  after(async () => {
    await editor?.stop();
    sandbox.dispose();
  });

  it("welcomes a new user, and ticks off the walkthrough as they go", async () => {
    await window.page.locator(".sidebar").getByText("Open the walkthrough").click();
    const step = (id) => window.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    await step("demo").getByText("Run Demo").waitFor();
    await window.screenshot("walkthrough");
    assert.equal(await step("connect").locator(".codicon.complete").count(), 0);
    sandbox.brake("connect", "claude");
    await step("connect").locator(".codicon.complete").waitFor();
    await step("demo").getByText("Run Demo").click();
    await window.page.locator(".xterm-rows", { hasText: "scripted agent" }).waitFor();
    await window.page.locator(".tabs-container .tab").first().click();
    await step("demo").locator(".codicon.complete").waitFor();
  });

  it("lists the demo's stop, shows its terminal, and takes the answer inline", async () => {
    await row(/node -e.*L2 3× · just now/).waitFor();
    await window.page.locator(".xterm-rows").waitFor({ state: "hidden" });
    await window.pressInRow("Demo agent", "Show Terminal", () => window.page.locator(".xterm-rows").isVisible());
    await window.page.locator(".xterm-rows", { hasText: "left-pad-9000" }).waitFor();
    await window.pressInRow("node -e", "Answer…", () => window.page.locator(".quick-input-title").isVisible());
    await window.enter("Answer Demo agent", "Use padStart");
    await window.page.locator(".xterm-rows", { hasText: "Use padStart" }).waitFor();
    // The walkthrough says where to find the session once it has ended.
    await row("Demo agent").waitFor({ state: "detached" });
    await window.command("Agent Brake: Show History");
    await page.locator("#history").getByRole("button", { name: "Demo agent" }).waitFor();
    await window.command("View: Close All Editors");
  });

  it("resets a named action inline, and leaves the others", async () => {
    for (const name of ["deploy", "deploy", "publish"]) sandbox.brake("record", name);
    await window.pressInRow(/deploy.*L1 2×/, "Reset", () => row("deploy").isHidden());
    assert.deepEqual(named(), ["publish"]);
  });

  it("asks what to reset when a click arrives without its row", async () => {
    sandbox.brake("record", "migrate");
    await row("migrate").waitFor();
    await window.page.keyboard.press("F9");
    await window.pick("migrate");
    await window.page.getByRole("button", { name: "OK", exact: true }).click();
    await row("migrate").waitFor({ state: "detached" });
    assert.deepEqual(named(), ["publish"]);
  });

  it("opens a stop's timeline from its quick pick, and keeps a draft that someone else's answer overtakes", async () => {
    const agent = migration(sandbox);
    await row(/yarn db:reset.*L4 6× · \d min · 211K tok/).waitFor();
    assert.equal(await window.page.locator("iframe.webview").count(), 0, "the sound is off, so nothing opens");
    await window.statusItem.click();
    await window.pick("STOP");
    await window.pick("Show Timeline");
    await page.getByRole("img", { name: /7 failures, 4 hints, 1 stop, [\d,]+ tokens/ }).waitFor();
    assert.equal(await page.locator("#attempts td", { hasText: /^Error: connect ECONNREFUSED/ }).count(), 6);
    await says("#attempts .told", /L1 hint: Switch to an approach/);
    await window.clearNotifications();
    await page.getByLabel("Your answer").fill("Postgres is not running.");
    agent.pass("git diff");
    await page.getByRole("img", { name: /19 calls/ }).waitFor();
    await window.page.keyboard.type(" Start it.");
    sandbox.brake("continue", agent.stop.id);
    await says("#note", "was not sent");
    assert.equal(await page.getByLabel("Your answer").inputValue(), "Postgres is not running. Start it.");
  });

  it("shows an agent's markup as text, and brings it the answer by keyboard", async () => {
    const markup = "<img src=x onerror=alert(1)> [a](command:agentBrake.pause) $(bug)";
    const { reply } = await new HookedSession(sandbox).loop(`make '${markup}'`, `error: <b>bold</b>`);
    await row(/Claude Code.*STOP/).click({ position: { x: 60, y: 10 } });
    await says("#attempts code", markup);
    assert.equal(await page.locator("main img, main b, main a").count(), 0);
    const policy = await page.locator("meta[http-equiv]").getAttribute("content");
    assert.match(policy, /^default-src 'none';/);
    assert.doesNotMatch(policy, /unsafe/);
    assert.equal(await page.getByLabel("Your answer").inputValue(), "", "another session's draft stays there");
    await page.locator("h1").click();
    await window.page.keyboard.press("Tab");
    await window.page.keyboard.type("Use ninja");
    await window.page.keyboard.press("Control+Enter");
    assert.match(contextOf(await reply), /Use ninja/);
    await says(".card", "You answered: “Use ninja”");
    await page.getByLabel("Your answer").waitFor({ state: "hidden" });
  });

  it("shows the history, from which an old stop opens", async () => {
    await window.clearNotifications();
    await window.command("Agent Brake: Show History");
    await page.locator("#timeline").waitFor({ state: "hidden" });
    await says(".figure", /tokens spent in loops, measured for 1 of 3 stops/);
    await page.getByRole("button", { name: "yarn db:reset" }).press("Enter");
    await says(".card", "You let the agent continue");
  });

  it("sounds a stop in the user's browser once they have opted in", async () => {
    await window.command("View: Close All Editors");
    // Chromium reports each oscillator that a page makes.
    const devtools = await window.page.context().newCDPSession(window.page);
    let tones = 0;
    devtools.on("WebAudio.audioNodeCreated", ({ node }) => (tones += Number(/^Oscillator/.test(node.nodeType))));
    await devtools.send("WebAudio.enable");
    await window.command("Agent Brake: Toggle Sound at a Stop");
    await window.notification("A stop now makes a sound").waitFor();
    new StoredSession(sandbox, "loud").loop();
    await until("two tones", () => tones === 2);
  });
});
