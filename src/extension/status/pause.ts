import * as vscode from "vscode";
import type { Brake } from "../editor/brake";
import { clockTime, withoutIcons } from "../editor/text";
import { PAUSE_EFFECT } from "../../features/stops/outcome-text";
import { notify } from "../editor/messages";

export async function pauseBrake(brake: Brake): Promise<void> {
  const { home, status } = brake;
  const all = { label: "All sessions", key: undefined };
  const sessions = status.sessions.map(({ label, key }) => ({ label: withoutIcons(label), key }));
  const title = `Pause for ${home.config.pauseMinutes} minutes`;
  const picked =
    sessions.length > 0
      ? await vscode.window.showQuickPick([all, ...sessions], { title, placeHolder: PAUSE_EFFECT })
      : all;
  if (!picked) return;
  const until = await brake.run("pause", undefined, picked.key);
  notify("info", `Paused until ${clockTime(until)}. ${PAUSE_EFFECT}`);
}

export function resumeBrake(brake: Brake): Promise<void> {
  return brake.run("resume");
}
