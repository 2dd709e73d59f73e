import * as vscode from "vscode";
import type { StopStatus } from "../../features/status/status";
import { rememberedText } from "../../features/stops/outcome-text";
import { forgetRemedy } from "../../features/stops/remember";
import { storedRemedies } from "../../store/sessions/remedies";
import { excerpt } from "../../text/excerpt";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { withoutIcons } from "../editor/text";
import { t } from "../../text/l10n";
import { choice } from "../editor/choices";

export async function rememberAnswer(brake: Brake, stop: StopStatus, answer: string): Promise<void> {
  const remedy = await brake.run("remember", stop, answer);
  notify(
    "info",
    rememberedText(remedy, answer),
    choice(t("Show Remedies…"), () => showRemedies(brake)),
  );
}

export async function showRemedies(brake: Brake): Promise<void> {
  const items = storedRemedies(brake.home).map(({ id, project, error, text, failedAt }) => ({
    id,
    label: `$(${failedAt ? "warning" : "lightbulb"}) ${withoutIcons(excerpt(error, 60))}`,
    description: withoutIcons(failedAt ? `${t("No longer works")} · ${project}` : project),
    detail: withoutIcons(excerpt(text)),
  }));
  if (items.length === 0) {
    notify(
      "info",
      t("No answer is remembered yet. After you answer a stop, you can choose to have the answer remembered."),
    );
    return;
  }
  const options = {
    title: t("Remedies"),
    placeHolder: t("Tick those to remove"),
    matchOnDescription: true,
    matchOnDetail: true,
    canPickMany: true,
  } as const;
  const ticked = await vscode.window.showQuickPick(items, options);
  for (const { id } of ticked ?? []) forgetRemedy(brake.home, id);
}
