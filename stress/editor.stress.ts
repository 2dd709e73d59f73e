import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor, hasEditor } from "../test/support/editor";
import { EXTENSION_ID, hooksAnswer, InstalledSession } from "../test/support/installs";
import { Sandbox } from "../test/support/sandbox";
import { until } from "../test/support/wait";
import { figure } from "./support";

const EDITORS = { "1.99": process.env.TEST_OLDEST_CODE_SERVER, "1.114": process.env.TEST_CODE_SERVER };

for (const [version, program] of Object.entries(EDITORS)) {
  (hasEditor && program ? describe : describe.skip)(
    `the .vsix in VS Code ${version}, in an untrusted workspace`,
    () => {
      let sandbox, editor, window;
      const settings = { "security.workspace.trust.enabled": true, "security.workspace.trust.startupPrompt": "never" };
      const folders = () => [
        "--user-data-dir",
        join(sandbox.dir, "user"),
        "--extensions-dir",
        join(sandbox.dir, "extensions"),
      ];
      const env = () => ({ PATH: `${dirname(program)}:${sandbox.env.PATH}`, EXTENSIONS_GALLERY: "{}" });
      async function open(asksForTrust) {
        editor = await new Editor(sandbox).start({ program, settings, asksForTrust });
        window = await editor.open();
        await window.waitForStatus("Brake:");
      }

      before(async () => {
        sandbox = new Sandbox();
        const elsewhere = { "terminal.integrated.env.linux": { BRAKE_HOME: join(sandbox.project, ".agent-brake") } };
        sandbox.write(join(sandbox.project, ".vscode/settings.json"), JSON.stringify(elsewhere));
        sandbox.write(join(sandbox.project, ".agent-brake/config.json"), '{ "enabled": false }');
        await open(true);
        await window.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
      });
      afterEach(async function () {
        if (this.currentTest.state === "failed") await window?.screenshot(`failed-${version}`).catch(() => {});
      });
      after(async () => {
        await editor?.stop();
        sandbox.dispose();
      });

      it("connects and stops an agent, whatever the workspace says, and shows its text as text", async () => {
        await window.command("Agent Brake: Connect Agent…");
        await window.pick("Claude Code");
        await window.notification("is connected").waitFor();
        await window.clearNotifications();
        const session = new InstalledSession(sandbox);
        const { reply } = await session.loop(
          "make",
          "error: [see](command:agentBrake.pause) <b>bold</b> token=abc123def",
        );
        const notification = window.notification("is stopped");
        await notification.waitFor();
        await window.statusItem.hover();
        const tooltip = window.page.locator(".monaco-hover", { hasText: "STOP" });
        await tooltip.waitFor();
        await window.screenshot(`untrusted-${version}`);
        for (const surface of [notification.locator(".notification-list-item-message"), tooltip]) {
          assert.match(await surface.innerText(), /\[see\].*b>bold.\/b> token=\[redacted\]/);
          assert.equal(await surface.locator("a, b").count(), 0);
        }
        await window.press("is stopped", "Continue");
        assert.notEqual((await reply).continue, false);
        await session.send("SessionEnd");
      });

      it("disconnects all", async () => {
        await window.command("Agent Brake: Disconnect All");
        await window.notification("Disconnected Claude Code.").waitFor();
        assert.throws(() => sandbox.read(".claude/settings.json"), /ENOENT/);
        await window.command("Agent Brake: Connect Agent…");
        await window.pick("Claude Code");
        await window.notification("is connected").waitFor();
        await window.clearNotifications();
      });

      it("lets a held agent go when the editor is killed", async () => {
        const { reply } = await new InstalledSession(sandbox, "held").loop("make held");
        await window.notification("make held").waitFor();
        await sleep(Math.random() * 1000);
        editor.server.kill();
        const killed = Date.now();
        assert.equal((await reply).continue, false);
        assert.ok(Date.now() - killed < 80_000);
        figure(`let go after ${Date.now() - killed} ms`);
        await editor.stop();
        sandbox.brake("reset", "--all");
      });

      it("runs the demo, once the workspace is trusted", async () => {
        await open(false);
        await window.command("Agent Brake: Run Demo");
        await window.press("Demo agent", "Answer…");
        await window.enter("Answer Demo agent", "Use padStart.");
        await window.page.locator(".xterm-rows", { hasText: /Use.padStart\..*007/ }).waitFor();
        await window.screenshot(`demo-${version}`);
      });

      it("leaves hooks that do nothing once it is uninstalled", async () => {
        await editor.stop();
        assert.ok(await hooksAnswer(sandbox));
        const rules = sandbox.path(".agent-brake/claude-rules.md");
        const standing = readFileSync(rules);
        assert.equal(
          sandbox.run(program, [...folders(), "--uninstall-extension", EXTENSION_ID], { env: env() }).status,
          0,
        );
        assert.equal(await hooksAnswer(sandbox), false);
        assert.equal(sandbox.read(rules), "");

        sandbox.write(rules, standing);
        const serve = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
        // The first start marks the extension as removed, and the second runs `vscode:uninstall`.
        for (const sign of ["Marked extension as removed", "Finished running post uninstall script"]) {
          const server = sandbox.start(program, [...folders(), ...serve], { env: env() });
          await fetch(await until("code-server to listen", () => /http:\/\/127\.0\.0\.1:\d+/.exec(server.stdout)?.[0]));
          await until(sign, () => server.stdout.includes(sign));
          await until(
            "the mark to be written",
            () => sandbox.read(rules) === "" || sandbox.read(join(sandbox.dir, "extensions/.obsolete")),
          );
          server.kill();
        }
        assert.equal(sandbox.read(rules), "");
      });
    },
  );
}
