import * as vscode from "vscode";
import { formatCheckups } from "../../features/setup/doctor";
import { formatDecision } from "../../features/history/decisions";
import type { Brake } from "../editor/brake";
import { agentName } from "../../agents/names";
import { notify } from "../editor/messages";
import { ensureConfig } from "../../features/setup/install";
import { ensureInstructions } from "../../features/instructions/instructions";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

const LOG_LINES = 500;

export async function openWalkthrough({ context }: Brake): Promise<void> {
  const { executeCommand } = vscode.commands;
  const id = `${context.extension.id}#start`;
  // VS Code reads extensions' walkthroughs only once asked about one, and would meanwhile open its own. No step has
  // this id, so asking changes nothing.
  await executeCommand("welcome.markStepIncomplete", id).then(undefined, () => undefined);
  await executeCommand("workbench.action.openWalkthrough", id);
}

export async function openSettings({ home }: Brake): Promise<void> {
  const document = await vscode.workspace.openTextDocument(ensureConfig(home));
  // Under BRAKE_HOME, no file name pattern tells VS Code that comments are allowed.
  await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, "jsonc"));
}

export async function editInstructions({ home }: Brake): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(ensureInstructions(home)));
}

export async function disconnectEverything(brake: Brake): Promise<void> {
  const { agents, notes, failures } = await brake.run("disconnectAll");
  const done = agents.length > 0 ? [t("Disconnected {agents}.", { agents: agents.map(agentName).join(", ") })] : [];
  const text = sentences(...done, ...failures.map((what) => t("{what}.", { what })), ...notes);
  notify(failures.length > 0 ? "error" : "info", text || t("No agent is connected."));
}

export async function showLog(brake: Brake): Promise<void> {
  const decisions = await brake.run("decisions", LOG_LINES);
  brake.report(decisions.map(formatDecision).join("\n") || t("Nothing has been decided yet."));
}

export async function runDoctor(brake: Brake): Promise<void> {
  const { home, windowInfo } = brake;
  const progress = { location: vscode.ProgressLocation.Window, title: t("Checking the agents' connections") };
  brake.report(
    formatCheckups(
      await vscode.window.withProgress(progress, () => brake.run("doctor", windowInfo.folders[0] ?? home.user)),
    ),
  );
}
