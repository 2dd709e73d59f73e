import * as vscode from "vscode";
import type { Brake } from "../editor/brake";
import { clockTime, withoutIcons } from "../editor/text";
import { pauseEffect } from "../../features/stops/outcome-text";
import { notify } from "../editor/messages";
import { counted } from "../../text/counted";
import { t } from "../../text/l10n";

export async function pauseBrake(brake: Brake): Promise<void> {
  const { home, status } = brake;
  const all = { label: t("All sessions"), key: undefined };
  const sessions = status.sessions.map(({ label, key }) => ({ label: withoutIcons(label), key }));
  const title = t("Pause for {minutes}", { minutes: counted(home.config.pauseMinutes, "minute") });
  const picked =
    sessions.length > 0
      ? await vscode.window.showQuickPick([all, ...sessions], { title, placeHolder: pauseEffect() })
      : all;
  if (!picked) return;
  const until = await brake.run("pause", undefined, picked.key);
  notify("info", `${t("Paused until {time}.", { time: clockTime(until) })} ${pauseEffect()}`);
}

export function resumeBrake(brake: Brake): Promise<void> {
  return brake.run("resume");
}
