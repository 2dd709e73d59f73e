import * as vscode from "vscode";
import { pause, resume } from "../../features/stops/control";
import type { Brake } from "../editor/brake";
import { withoutIcons } from "../editor/text";

export async function pauseBrake({ home, status }: Brake): Promise<void> {
  const all = { label: "All sessions", key: undefined };
  const sessions = status.sessions.map(({ label, key }) => ({ label: withoutIcons(label), key }));
  const title = `Pause for ${home.config.pauseMinutes} minutes`;
  const picked = sessions.length > 0 ? await vscode.window.showQuickPick([all, ...sessions], { title }) : all;
  if (picked) pause(home, undefined, picked.key);
}

export function resumeBrake({ home }: Brake): void {
  resume(home);
}
