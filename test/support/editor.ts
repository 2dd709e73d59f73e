import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { ROOT } from "./sandbox";
import { until } from "./wait";

const { TEST_CODE_SERVER, TEST_CHROMIUM } = process.env;

/** `npm test` says what is missing, and fails for it under CI. */
export const hasEditor = Boolean(TEST_CODE_SERVER && TEST_CHROMIUM);

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "terminal.integrated.gpuAcceleration": "off",
  "terminal.integrated.enablePersistentSessions": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "json.schemaDownload.enable": false,
  "git.enabled": false,
  // The editor's own extensions report home despite --disable-telemetry. Nothing listens here.
  "http.proxy": "http://127.0.0.1:9",
  "remote.autoForwardPorts": false,
};

/** One VS Code window. */
export class Window {
  constructor(public page) {}

  get statusItem() {
    return this.page.locator(".statusbar-item", { hasText: "Brake:" });
  }

  async waitForStatus(text) {
    await until(`the status bar to say ${text}`, async () => {
      const shown = await this.statusItem.innerText({ timeout: 1000 });
      if (!shown.includes(text)) throw new Error(`it says ${shown}`);
      return true;
    });
  }

  /** Runs a palette command by its full title. */
  async command(title) {
    let tries = 0;
    await until(`the command ${title}`, async () => {
      // An open palette keeps its list, in which the command may not have been yet.
      if (tries++ > 0) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(`>${title}`, { timeout: 3000 });
      const label = this.page.locator(".quick-input-list .label-name").getByText(title, { exact: true });
      await label.first().waitFor({ timeout: 3000 });
      // A click that is given up on may have worked, and the command would then run twice.
      await label.first().click({ timeout: 30_000 });
      return true;
    });
  }

  row(text) {
    return this.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
  }

  async pick(text) {
    await this.row(text).click();
  }

  viewRow(text) {
    return this.page.locator(".sidebar .monaco-list-row", { hasText: text }).first();
  }

  /** Presses a row's button until `done` holds: VS Code drops a click, or its row, while it redraws the view. */
  async pressInRow(text, button, done) {
    let pressed = false;
    await until(`${button} to take effect`, async () => {
      if (pressed && (await done())) return true;
      if (pressed) await this.page.keyboard.press("Escape");
      await this.viewRow(text).hover({ timeout: 3000 });
      await this.viewRow(text).getByRole("button", { name: button }).click({ timeout: 3000 });
      pressed = true;
      return until("its effect", done, 15_000);
    });
  }

  /** Fills the input box with this title, and accepts it. */
  async enter(title, text, screenshot?) {
    await this.page.locator(".quick-input-title", { hasText: title }).waitFor();
    await this.page.locator(".quick-input-box input").fill(text);
    if (screenshot) await this.screenshot(screenshot);
    await this.page.keyboard.press("Enter");
  }

  notification(text) {
    return this.page.locator(".notification-list-item", { hasText: text }).locator("visible=true");
  }

  /** Waits until one notification has these words and this button: VS Code shows a closed one a little longer. */
  async press(notificationText, button) {
    const buttons = this.notification(notificationText).getByRole("button", { name: button, exact: true });
    await until(`one "${button}" button`, async () => (await buttons.count()) === 1);
    await buttons.click();
  }

  async clearNotifications() {
    await this.command("Notifications: Clear All Notifications");
  }

  async screenshot(name) {
    mkdirSync(join(ROOT, "test-output"), { recursive: true });
    await this.page.screenshot({ path: join(ROOT, "test-output", `${name}.png`), animations: "disabled" });
  }
}

/** A real VS Code (code-server) in a sandbox, with the packaged extension installed unless it is started `bare`. */
export class Editor {
  browser;
  server;
  url;

  constructor(public sandbox) {}

  /** VS Code takes a display language only from a language pack. This one leaves VS Code's own texts in English. */
  addLanguagePack(language) {
    const { sandbox } = this;
    const vscode = sandbox.write(join(sandbox.dir, "language-pack.json"), JSON.stringify({ contents: {} }));
    const extensions = [{ extensionIdentifier: { id: "test.language-pack" }, version: "1.0.0" }];
    const pack = { hash: "test", label: language, extensions, translations: { vscode } };
    sandbox.write(join(sandbox.dir, "user/languagepacks.json"), JSON.stringify({ [language]: pack }));
  }

  async start({
    settings = {},
    extensions = [],
    program = TEST_CODE_SERVER,
    asksForTrust = false,
    bare = false,
    language = "",
  } = {}) {
    const { sandbox } = this;
    const folders = ["--user-data-dir", join(sandbox.dir, "user"), "--extensions-dir", join(sandbox.dir, "extensions")];
    const env = { PATH: `${dirname(program)}:${sandbox.env.PATH}`, EXTENSIONS_GALLERY: "{}" };
    sandbox.write(join(sandbox.dir, "user/User/settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
    const packages = [join(ROOT, "agent-brake.vsix"), ...extensions].flatMap((vsix) => ["--install-extension", vsix]);
    const installed = bare ? undefined : sandbox.run(program, [...folders, ...packages], { env });
    if (installed && installed.status !== 0) throw new Error(`The extension did not install: ${installed.stderr}`);

    if (language) this.addLanguagePack(language);
    const quiet = [
      "--disable-telemetry",
      "--disable-update-check",
      ...(asksForTrust ? [] : ["--disable-workspace-trust"]),
    ];
    const serve = ["--auth", "none", "--bind-addr", "127.0.0.1:0", ...(language ? ["--locale", language] : [])];
    this.server = sandbox.start(program, [...folders, ...serve, ...quiet], { env });
    this.url = await until("code-server to listen", () => /http:\/\/127\.0\.0\.1:\d+/.exec(this.server.stdout)?.[0]);
    this.browser = await chromium.launch({
      executablePath: TEST_CHROMIUM,
      env: sandbox.env,
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    return this;
  }

  async open(folder = this.sandbox.project) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await this.browser.newPage({ viewport: { width: 1200, height: 720 }, permissions });
    page.setDefaultTimeout(90_000);
    await page.goto(`${this.url}/?folder=${encodeURIComponent(folder)}`);
    await page.locator(".statusbar").waitFor();
    return new Window(page);
  }

  async stop() {
    await this.browser?.close();
    this.server?.kill();
  }
}
