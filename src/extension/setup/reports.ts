import * as vscode from "vscode";
import { doctor, formatCheckups } from "../../features/setup/doctor";
import { decisions, formatDecision } from "../../features/history/decisions";
import type { Brake } from "../editor/brake";

const LOG_LINES = 500;

export function showLog(brake: Brake): void {
  brake.report(decisions(brake.home, LOG_LINES).map(formatDecision).join("\n") || "Nothing has been decided yet.");
}

export async function runDoctor(brake: Brake): Promise<void> {
  const { home, presence } = brake;
  const progress = { location: vscode.ProgressLocation.Window, title: "Checking the agents' connections" };
  brake.report(
    formatCheckups(await vscode.window.withProgress(progress, () => doctor(home, presence.folders[0] ?? home.user))),
  );
}
