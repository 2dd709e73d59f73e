import * as vscode from "vscode";
import { doctor, formatCheckups } from "../../app/doctor";
import { decisions, formatDecision } from "../../app/trace";
import type { Brake } from "../brake";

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
