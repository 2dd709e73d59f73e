import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { launcherFile } from "../../store/installation/launcher";
import type { Home } from "../../store/settings/home";
import { t, language } from "../../text/l10n";
import { choice, runCommand } from "../editor/choices";

/** It needs nothing installed. On Windows the editor's own program has no console, so there our launcher starts it. */
function demoProcess(home: Home, dist: string): vscode.TerminalOptions {
  if (process.platform === "win32")
    return { shellPath: home.env.ComSpec ?? "cmd.exe", shellArgs: `/d /s /c ""${launcherFile(home)}" demo --wait"` };
  return {
    shellPath: process.execPath,
    shellArgs: [join(dist, "brake.js"), "demo", "--wait"],
    env: { ELECTRON_RUN_AS_NODE: "1", BRAKE_HOME: home.root },
  };
}

export function runDemo({ dist, home }: Brake): void {
  const { env, ...program } = demoProcess(home, dist);
  const terminal = vscode.window.createTerminal({
    name: t("Brake demo"),
    ...program,
    // The command goes by the locale, which need not be the editor's language.
    env: { ...env, LANGUAGE: language() },
    isTransient: true,
    // In the panel, the stop's notification would cover it.
    location: vscode.TerminalLocation.Editor,
  });
  terminal.show();
}

/** `npm start` opens a folder that holds this file. */
export function offerDemo(brake: Brake): void {
  if (!brake.windowInfo.folders.some((folder) => existsSync(join(folder, ".agent-brake-demo")))) return;
  notify(
    "info",
    t("Agent Brake is ready. Watch it stop a looping agent: it takes under a minute, and needs no API key."),
    choice(t("Run Demo"), () => runCommand("demo")),
  );
}
