import * as vscode from "vscode";
import { patternProblem } from "../../features/stops/ignore";
import type { StopStatus } from "../../features/status/status";
import { patternFor } from "../../brake/classify/ignore";
import { isAboutTurns, isLoopReason } from "../../brake/rules/rule";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import type { StopChoice } from "./stop-choices";
import { subjectOf } from "../status/agents-nodes";
import { t } from "../../text/l10n";
import { choice, runCommand } from "../editor/choices";

async function neverStop(brake: Brake, stop: StopStatus, projectOnly: boolean): Promise<void> {
  const pattern = await vscode.window.showInputBox({
    title: projectOnly ? t("Never Stop for This in This Project") : t("Never Stop for This"),
    prompt: t("Commands that match are no longer counted. * stands for any text."),
    value: patternFor(stop.action),
    ignoreFocusOut: true,
    validateInput: (text) => {
      if (!text.trim()) return t("Type a command or a pattern.");
      const cause = patternProblem(brake.home, stop, text.trim());
      return cause && t("This would not help: {cause}", { cause });
    },
  });
  if (pattern === undefined) return;
  const { file } = await brake.run("neverStopFor", stop.id, pattern.trim(), projectOnly);
  await brake.update();
  notify(
    "info",
    t('The agent may go on. To undo this, remove the pattern from "ignore" in the settings file.'),
    choice(t("Open Settings File"), () => vscode.window.showTextDocument(vscode.Uri.file(file))),
  );
}

/** What can be done about a stop besides its notification's buttons. */
export function extraChoices(brake: Brake, stop: StopStatus): StopChoice[] {
  const choices: StopChoice[] = [];
  if (isLoopReason(stop.reason) && !isAboutTurns(stop)) {
    choices.push({ id: "neverStop", label: t("Never Stop for This…"), run: () => neverStop(brake, stop, false) });
    const label = t("Never Stop for This in This Project…");
    if (stop.session?.cwd) choices.push({ id: "neverStopHere", label, run: () => neverStop(brake, stop, true) });
  }
  if (stop.budget) choices.push({ id: "setBudget", label: t("Set Budget…"), run: () => runCommand("setBudget") });
  const subject = subjectOf(stop.session, stop.action);
  return [
    ...choices,
    { id: "explain", label: t("Explain"), run: async () => brake.report(await brake.run("explain", stop.id)) },
    { id: "showTimeline", label: t("Show Timeline"), run: () => runCommand("showTimeline", { subject }) },
  ];
}
