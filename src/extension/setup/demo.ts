import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";

/** On the editor's own runtime and with no shell, so that it needs nothing installed. */
export function runDemo({ dist, home }: Brake): void {
  const terminal = vscode.window.createTerminal({
    name: "Brake demo",
    shellPath: process.execPath,
    shellArgs: [join(dist, "brake.js"), "demo", "--wait"],
    env: { ELECTRON_RUN_AS_NODE: "1", BRAKE_HOME: home.root },
    isTransient: true,
    // In the panel, the stop's notification would cover it.
    location: vscode.TerminalLocation.Editor,
  });
  terminal.show();
}

/** `npm start` opens a folder that holds this file. */
export function offerDemo(brake: Brake): void {
  if (!brake.presence.folders.some((folder) => existsSync(join(folder, ".agent-brake-demo")))) return;
  notify("info", "Agent Brake is ready. Watch it stop a looping agent: it takes under a minute, and no API key.", {
    "Run Demo": () => vscode.commands.executeCommand("agentBrake.demo"),
  });
}
