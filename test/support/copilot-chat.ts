import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor } from "./editor";
import { ScriptedModel } from "./model";
import { chatCompletions } from "./openai";
import { until } from "./wait";

const { TEST_CHAT_CODE_SERVER, TEST_CHROMIUM } = process.env;

export const hasChat = Boolean(TEST_CHAT_CODE_SERVER && TEST_CHROMIUM);

const dialect = {
  ...chatCompletions("run_in_terminal"),
  // The task stands inside tags, where the model looks for a subagent's mark at the start of a text.
  conversation: ({ messages }) =>
    messages.map(({ role, content }) => ({ role, content: JSON.stringify(content).split("<userRequest>\\n").at(-1) })),
  shell: (command) => ({
    tool: "run_in_terminal",
    input: { command, explanation: "Run it", goal: "Run it", mode: "sync" },
  }),
};

/** VS Code with the real Copilot Chat and a model of the user's own, which needs no account. */
export class CopilotChat {
  model = new ScriptedModel(dialect, []);
  editor;
  window;

  constructor(public sandbox) {
    this.editor = new Editor(sandbox);
  }

  async start({ settings = {}, ...options } = {}) {
    const { sandbox, model } = this;
    await model.start();
    const limits = { maxInputTokens: 128_000, maxOutputTokens: 4096 };
    const scripted = { id: "scripted", name: "Scripted", url: `${model.url}/v1/chat/completions`, toolCalling: true };
    const provider = { name: "Loopback", vendor: "customendpoint", apiType: "chat-completions" };
    sandbox.write(
      join(sandbox.dir, "user/User/chatLanguageModels.json"),
      JSON.stringify([{ ...provider, models: [{ ...scripted, ...limits, vision: false }] }]),
    );
    // Whatever else Copilot Chat would fetch ends at the scripted model, which is no proxy.
    Object.assign(sandbox.env, { HTTPS_PROXY: model.url, NO_PROXY: "127.0.0.1" });
    await this.editor.start({
      program: TEST_CHAT_CODE_SERVER,
      settings: {
        "chat.disableAIFeatures": false,
        "workbench.secondarySideBar.defaultVisibility": "visible",
        "workbench.enableExperiments": false,
        "workbench.reduceMotion": "on",
        "editor.cursorBlinking": "solid",
        "telemetry.telemetryLevel": "off",
        "terminal.integrated.shellIntegration.timeout": 30_000,
        ...settings,
      },
      ...options,
    });
    // This release is much larger than the other, and on a busy machine slow to load for the first time.
    this.window = await until("the window", () => this.editor.open(), 240_000);
    // Without a graphics card, the chat's animations take a whole core.
    await this.window.page.emulateMedia({ reducedMotion: "reduce" });
    await this.enable();
    return this;
  }

  get view() {
    return this.window.page.locator(".interactive-session").locator("visible=true").first();
  }

  /** Like `Window.command`, for commands that appear some time after the start, and a slower palette. */
  async command(title) {
    const { keyboard } = this.window.page;
    const run = async () => {
      // An open palette keeps its list, in which a command may not have been yet.
      await keyboard.press("Escape");
      await keyboard.press("F1");
      await this.window.page.locator(".quick-input-box input").fill(`>${title}`, { timeout: 20_000 });
      await this.window.row(title).click({ timeout: 10_000 });
      return true;
    };
    await until(`the command ${title}`, run, 180_000);
  }

  /** Copilot Chat starts out disabled. Opening the list of models enables it. */
  private async enable() {
    const { page } = this.window;
    await this.view.locator(".interactive-input-editor").waitFor();
    await this.command("Chat: Manage Language Models");
    await page.getByText("Add Models").waitFor();
    await this.view.getByText("Scripted").first().waitFor();
    await page.keyboard.press("Escape");
  }

  async newChat() {
    const isEmpty = async () => (await this.view.locator(".interactive-item-container").count()) === 0;
    // In an empty chat there would be no telling when the button has taken effect.
    if (await isEmpty()) return;
    const actions = this.window.page.locator(".auxiliarybar .title-actions");
    await actions
      .getByRole("button", { name: /^New Chat/ })
      .first()
      .click();
    await until("an empty chat", isEmpty);
  }

  /** Sends a prompt, to which the model plays this script. */
  async send(script, prompt = "Make the build pass.") {
    Object.assign(this.model, { main: script, requests: [] });
    // A notification may lie over it.
    await this.view.locator(".interactive-input-editor [role=textbox]").first().focus();
    await this.window.page.keyboard.insertText(prompt);
    await this.window.page.keyboard.press("Enter");
    await until("the model to be asked", () => this.model.requests.length > 0);
  }

  /** Allows each call that the chat asks about, until the condition holds. */
  allowUntil(what, condition) {
    const allow = this.view.locator(".monaco-button:visible", { hasText: /^\s*Allow/ });
    const allowOrSee = async () => {
      if ((await allow.count()) > 0) await allow.first().dispatchEvent("click", {}, { timeout: 3000 });
      await sleep(200);
      return condition();
    };
    return until(what, allowOrSee, 200_000);
  }

  async isBusy() {
    return (await this.view.locator('.chat-response-loading, [aria-label^="Cancel"]:visible').count()) > 0;
  }

  /** Waits for the end of the turn. */
  async finish() {
    await this.allowUntil("the turn to end", async () => !(await this.isBusy()));
  }

  async stop() {
    await this.editor.stop();
    this.model.stop();
  }
}
