import * as vscode from "vscode";
import { patternProblem } from "../../features/stops/ignore";
import type { StopStatus } from "../../features/status/status";
import { patternFor } from "../../brake/classify/ignore";
import { isLoopReason } from "../../brake/rules/rule";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import type { Choices } from "./stop-choices";
import { subjectOf } from "../status/agents-nodes";

export const NEVER_STOP = "Never Stop for This…";
export const EXPLAIN = "Explain";

async function neverStop(brake: Brake, stop: StopStatus, projectOnly: boolean): Promise<void> {
  const pattern = await vscode.window.showInputBox({
    title: projectOnly ? "Never Stop for This in This Project" : "Never Stop for This",
    prompt: "Commands that match are no longer counted. * stands for any text.",
    value: patternFor(stop.action),
    ignoreFocusOut: true,
    validateInput: (text) =>
      text.trim() ? patternProblem(brake.home, stop, text.trim())?.replace(/^t/, "T") : "Type a command or a pattern.",
  });
  if (pattern === undefined) return;
  const { file } = await brake.run("neverStopFor", stop.id, pattern.trim(), projectOnly);
  await brake.update();
  notify("info", 'The agent may go on. To undo this, remove the pattern from "ignore" in the settings file.', {
    "Open Settings File": () => vscode.window.showTextDocument(vscode.Uri.file(file)),
  });
}

/** What can be done about a stop besides its notification's buttons. */
export function extraChoices(brake: Brake, stop: StopStatus): Choices {
  const canIgnore = isLoopReason(stop.reason);
  return {
    ...(canIgnore && { [NEVER_STOP]: () => neverStop(brake, stop, false) }),
    ...(canIgnore &&
      stop.session?.cwd && { "Never Stop for This in This Project…": () => neverStop(brake, stop, true) }),
    ...(stop.budget && { "Set Budget…": () => vscode.commands.executeCommand("agentBrake.setBudget") }),
    [EXPLAIN]: async () => brake.report(await brake.run("explain", stop.id)),
    "Show Timeline": () =>
      vscode.commands.executeCommand("agentBrake.showTimeline", { subject: subjectOf(stop.session, stop.action) }),
  };
}
