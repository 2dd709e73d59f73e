import * as vscode from "vscode";
import { besidesStops } from "../../features/status/inbox";
import { holdsLesson, circumstances, type InboxItem } from "../../features/status/inbox-item";
import { counted } from "../../text/counted";
import type { Brake } from "../editor/brake";
import { t } from "../../text/l10n";

/** Whatever waits for the user, the newest first. */
export class InboxView implements vscode.TreeDataProvider<InboxItem>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("agentBrake.inbox", { treeDataProvider: this });
  private readonly listener: vscode.Disposable;
  private shown = "";

  constructor(private readonly brake: Brake) {
    this.listener = brake.onUpdate((status) => {
      // An open stop is counted by the Agents view, and the side bar's icon adds the two up.
      const count = besidesStops(status).length;
      const shown = JSON.stringify([status.inbox, count]);
      if (shown === this.shown) return;
      this.shown = shown;
      this.view.badge = { value: count, tooltip: t("{items} in the inbox", { items: counted(count, "item") }) };
      void vscode.commands.executeCommand("setContext", "agentBrake.hasInbox", status.inbox.length > 0);
      this.changed.fire(undefined);
    });
  }

  getChildren(): InboxItem[] {
    const { inbox } = this.brake.status;
    // The Approvals view lists the writes themselves, so here one row stands for them all.
    const [write, ...moreWrites] = inbox.filter(({ kind }) => kind === "approval");
    const writes = write && {
      ...write,
      text: t("{writes} to review", { writes: counted(moreWrites.length + 1, "write") }),
    };
    return [...(writes ? [writes] : []), ...inbox.filter(({ kind }) => kind !== "approval")];
  }

  getTreeItem(item: InboxItem): vscode.TreeItem {
    const { title, icon, dismissible } = item;
    return {
      id: `${item.kind} ${item.id}`,
      label: title,
      description: `${circumstances(item)} · ${item.text}`,
      tooltip: `${item.text}\n${circumstances(item)}`,
      iconPath: new vscode.ThemeIcon(icon),
      contextValue: [
        dismissible && "dismiss",
        holdsLesson(item) && "fix",
        item.kind === "dangerous-write" && item.name && "block",
      ]
        .filter(Boolean)
        .join(" "),
      command:
        item.kind === "approval"
          ? { title: t("Show"), command: "agentBrake.approvals.focus" }
          : { title: t("Open"), command: "agentBrake.openInboxItem", arguments: [item] },
    };
  }

  dispose(): void {
    vscode.Disposable.from(this.listener, this.view, this.changed).dispose();
  }
}
