import * as vscode from "vscode";
import { connectedAgents } from "../../agents";
import type { Brake } from "../editor/brake";
import { watchPaths } from "../editor/path-watch";
import { connectionsFolder } from "../../store/installation/connections";
import { headline, inWindow, nearestLimit, type State } from "./headline";
import { withoutIcons } from "../editor/text";
import { tooltip } from "./tooltip";
import { besidesStops } from "../../features/status/inbox";

const ACTIONS = "agentBrake.showActions";
const LOOKS: Record<State, { icon: string; background?: "warning" | "error"; command: string }> = {
  STOP: { icon: "debug-stop", background: "error", command: ACTIONS },
  Paused: { icon: "debug-pause", command: ACTIONS },
  Error: { icon: "error", background: "warning", command: "agentBrake.doctor" },
  L4: { icon: "warning", background: "error", command: ACTIONS },
  L3: { icon: "warning", background: "warning", command: ACTIONS },
  L2: { icon: "warning", background: "warning", command: ACTIONS },
  L1: { icon: "warning", background: "warning", command: ACTIONS },
  OK: { icon: "shield", command: ACTIONS },
  Off: { icon: "circle-slash", command: "agentBrake.connect" },
};

export function showStatusBar(brake: Brake, watchedTerminals: () => string[]): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Agent Brake";
  let connected: string[] = [];
  let shown = "";
  const draw = (): void => {
    const { home, status: all } = brake;
    const terminals = watchedTerminals();
    const status = inWindow(all, brake.windowInfo);
    const { state, detail } = home.config.enabled
      ? headline(status, connected.length + terminals.length > 0)
      : { state: "Off" as const };
    const near = nearestLimit(status);
    const { icon, background = near ? "warning" : undefined, command } = LOOKS[state];
    const waiting = besidesStops(all).length;
    const parts = [
      `$(${icon}) Brake: ${state}`,
      detail && withoutIcons(detail),
      near && `$(dashboard) ${near}`,
      waiting > 0 && `$(inbox) ${waiting}`,
    ];
    const text = parts.filter(Boolean).join(" ");
    const hover = tooltip(status, home, state, { connected, terminals });
    // Any assignment redraws the item, and closes its hover.
    if (shown === text + hover) return;
    shown = text + hover;
    const paused = all.pausedUntil !== undefined || all.sessions.some((session) => session.pausedUntil);
    // The palette offers only the commands that apply.
    for (const [key, value] of Object.entries({
      connected: connected.length > 0,
      stopped: all.stops.length > 0,
      paused,
    }))
      void vscode.commands.executeCommand("setContext", `agentBrake.${key}`, value);
    item.text = text;
    item.tooltip = new vscode.MarkdownString(hover);
    item.command = home.config.enabled ? command : "agentBrake.openSettings";
    item.backgroundColor = background && new vscode.ThemeColor(`statusBarItem.${background}Background`);
    item.show();
  };
  // Reading every agent's configuration is too much for each event.
  const recheck = (): void => {
    connected = connectedAgents(brake.home);
    draw();
  };
  const connections = watchPaths(brake, () => [connectionsFolder(brake.home)], recheck);
  return vscode.Disposable.from(item, connections, brake.onUpdate(draw));
}
