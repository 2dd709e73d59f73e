import * as vscode from "vscode";
import { formatCheckups } from "../../features/setup/doctor";
import { formatDecision } from "../../features/history/decisions";
import type { Brake } from "../editor/brake";

const LOG_LINES = 500;

export async function showLog(brake: Brake): Promise<void> {
  const decisions = await brake.run("decisions", LOG_LINES);
  brake.report(decisions.map(formatDecision).join("\n") || "Nothing has been decided yet.");
}

export async function runDoctor(brake: Brake): Promise<void> {
  const { home, windowInfo } = brake;
  const progress = { location: vscode.ProgressLocation.Window, title: "Checking the agents' connections" };
  brake.report(
    formatCheckups(
      await vscode.window.withProgress(progress, () => brake.run("doctor", windowInfo.folders[0] ?? home.user)),
    ),
  );
}
