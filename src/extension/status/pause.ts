import * as vscode from "vscode";
import { pause, resume } from "../../features/stops/control";
import type { Brake } from "../editor/brake";
import { clockTime, withoutIcons } from "../editor/text";
import { PAUSE_EFFECT } from "../../features/stops/outcome-text";
import { notify } from "../editor/messages";

export async function pauseBrake({ home, status }: Brake): Promise<void> {
  const all = { label: "All sessions", key: undefined };
  const sessions = status.sessions.map(({ label, key }) => ({ label: withoutIcons(label), key }));
  const title = `Pause for ${home.config.pauseMinutes} minutes`;
  const picked =
    sessions.length > 0
      ? await vscode.window.showQuickPick([all, ...sessions], { title, placeHolder: PAUSE_EFFECT })
      : all;
  if (picked) notify("info", `Paused until ${clockTime(pause(home, undefined, picked.key))}. ${PAUSE_EFFECT}`);
}

export function resumeBrake({ home }: Brake): void {
  resume(home);
}
