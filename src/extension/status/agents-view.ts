import * as vscode from "vscode";
import { counted } from "../../text/counted";
import type { SessionStatus } from "../../features/status/status";
import { SessionLog } from "../../store/sessions/session-log";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { choicesFor } from "../stops/stop-choices";
import { terminalOf } from "../terminals/locate";
import { clockTime } from "../editor/text";
import { nodesOf, type AgentNode, type Look } from "./agents-nodes";
import { t } from "../../text/l10n";

const ICONS: Record<Look, [icon: string, colour?: string]> = {
  stop: ["stop-circle", "problemsErrorIcon.foreground"],
  high: ["warning", "problemsErrorIcon.foreground"],
  warning: ["warning", "problemsWarningIcon.foreground"],
  flag: ["eye-closed", "problemsWarningIcon.foreground"],
  failing: ["close"],
  paused: ["debug-pause"],
  working: ["play-circle"],
  idle: ["circle-large-outline"],
};

/** Sessions and named actions, with a badge that counts the open stops. Out of sight, it keeps only the badge up. */
export class AgentsView implements vscode.TreeDataProvider<AgentNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("agentBrake.agents", { treeDataProvider: this });
  /** Finding a session's terminal walks the process tree, which is too much for each redraw. */
  private readonly terminals = new Map<string, Promise<vscode.Terminal | undefined>>();
  private readonly listeners: vscode.Disposable;
  private shown = "";

  constructor(private readonly brake: Brake) {
    const forgetTerminals = (): void => {
      this.terminals.clear();
      this.shown = "";
    };
    this.listeners = vscode.Disposable.from(
      brake.onUpdate(() => this.look()),
      this.view.onDidChangeVisibility(() => this.look()),
      vscode.window.onDidOpenTerminal(forgetTerminals),
      vscode.window.onDidCloseTerminal(forgetTerminals),
    );
  }

  getChildren(node?: AgentNode): AgentNode[] {
    return node ? node.children : nodesOf(this.brake.status, Date.now());
  }

  async getTreeItem(node: AgentNode): Promise<vscode.TreeItem> {
    const { id, label, description, details, look, stop, session, children } = node;
    const [icon, colour] = ICONS[look];
    const terminal = session && (await this.terminalOf(session));
    const { Expanded, None } = vscode.TreeItemCollapsibleState;
    return {
      // VS Code remembers by id that a row was not expanded, which would hide a session's first failure.
      id: `${id} ${children.length > 0 ? "parent" : "leaf"}`,
      label,
      description,
      tooltip: details.join("\n"),
      accessibilityInformation: { label: details.join(", ") },
      iconPath: new vscode.ThemeIcon(icon, colour === undefined ? undefined : new vscode.ThemeColor(colour)),
      collapsibleState: children.length > 0 ? Expanded : None,
      contextValue: [stop && "answer", node.reset && "reset", terminal && "terminal"].filter(Boolean).join(" "),
      command: {
        title: t("Show Timeline"),
        command: "agentBrake.showTimeline",
        arguments: [{ subject: node.subject }],
      },
    };
  }

  async answer(row: unknown): Promise<void> {
    const { stop } = row as Partial<AgentNode>;
    if (stop) await (await choicesFor(this.brake, stop)).find(({ id }) => id === "answer")?.run();
  }

  async reset(row: unknown): Promise<void> {
    const { reset: what, session } = row as Partial<AgentNode>;
    if (what?.action !== undefined) await this.brake.run("reset", what.action, session?.key);
    else if (what && session) new SessionLog(this.brake.home, session.key).append([{ type: "reset" }]);
  }

  async showTerminal(row: unknown): Promise<void> {
    const { session } = (row ?? {}) as Partial<AgentNode>;
    const terminal = session && (await terminalOf(session));
    if (terminal) terminal.show();
    else if (session) notify("info", t("That agent does not run in a terminal of this window."));
    else notify("info", t("The list was changing just then. Press Show Terminal again."));
  }

  dispose(): void {
    vscode.Disposable.from(this.listeners, this.view, this.changed).dispose();
  }

  private terminalOf(session: SessionStatus): Promise<vscode.Terminal | undefined> {
    const key = `${session.key} ${session.process?.pid ?? ""}`;
    const terminal = this.terminals.get(key) ?? terminalOf(session);
    this.terminals.set(key, terminal);
    return terminal;
  }

  private look(): void {
    const { status, home } = this.brake;
    const { stops, fault, pausedUntil } = status;
    if (stops.length !== (this.view.badge?.value ?? 0))
      this.view.badge = { value: stops.length, tooltip: counted(stops.length, "open stop") };
    if (!this.view.visible) return;
    const notice = [
      !home.config.enabled && t("Switched off in the settings file."),
      fault &&
        (fault.remedy
          ? t("Something needs mending. Choose Run Doctor to see what.")
          : t("The brake is not working. Choose Run Doctor to see why.")),
      pausedUntil && t("Paused until {time}.", { time: clockTime(pausedUntil) }),
    ].find(Boolean);
    // A redraw closes the row's hover, so there is none unless something that is shown has changed.
    const shown = JSON.stringify([notice, this.getChildren()], (key, value: unknown) =>
      key === "session" ? undefined : value,
    );
    if (shown === this.shown) return;
    this.shown = shown;
    this.view.message = notice || "";
    this.changed.fire(undefined);
  }
}
