import * as vscode from "vscode";
import type { StopStatus } from "../../features/status/status";
import type { Subject } from "../../features/history/timeline/model";
import type { Brake } from "../editor/brake";
import { soundIsOn } from "./sound";
import { withoutIcons } from "../editor/text";
import { nodesOf, subjectOf, type AgentNode } from "../status/agents-nodes";
import { TimelinePanel } from "./panel";
import { playSystemSound } from "./system-sound";
import { t } from "../../text/l10n";

/** The way to the window's one timeline page, which does not exist until it is asked for. */
export class Timelines implements vscode.Disposable {
  private page: TimelinePanel | undefined;

  constructor(private readonly brake: Brake) {}

  /** Of what is given; or else of the one open stop, or what the user picks. With nothing going on, the history. */
  async showTimeline(target: unknown): Promise<void> {
    const given = (target as Partial<AgentNode> | undefined)?.subject;
    if (given) {
      this.show(given);
      return;
    }
    const nodes = nodesOf(this.brake.status, Date.now());
    const stopped = nodes.filter(({ stop }) => stop);
    const [only, another] = stopped.length === 1 ? stopped : nodes;
    const items = nodes.map(({ label, description, subject }) => ({
      label: withoutIcons(label),
      description: withoutIcons(description),
      subject,
    }));
    const options = { title: t("Show Timeline"), matchOnDescription: true };
    const picked = another ? await vscode.window.showQuickPick(items, options) : only;
    if (picked ?? !only) this.show(picked?.subject);
  }

  /** Without a subject, the history alone. */
  show(subject?: Subject): void {
    this.page?.panel.reveal();
    (this.page ?? this.open(vscode.ViewColumn.Active, false)).show(subject);
  }

  /** In a remote window the extension runs far from the user's speakers, and only a page runs next to them. */
  async sound(stop: StopStatus): Promise<void> {
    if (!soundIsOn()) return;
    const local = vscode.env.remoteName === undefined && vscode.env.uiKind === vscode.UIKind.Desktop;
    if (local && (await playSystemSound())) return;
    if (!this.page) this.open(vscode.ViewColumn.Beside, true).show(subjectOf(stop.session, stop.action));
    this.page?.chime();
  }

  dispose(): void {
    this.page?.panel.dispose();
  }

  private open(viewColumn: vscode.ViewColumn, preserveFocus: boolean): TimelinePanel {
    this.page = new TimelinePanel(this.brake, { viewColumn, preserveFocus });
    this.page.panel.onDidDispose(() => (this.page = undefined));
    return this.page;
  }
}
