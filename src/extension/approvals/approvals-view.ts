import * as vscode from "vscode";
import { approvals } from "../../agents";
import { counted } from "../../text/counted";
import type { Review } from "../../features/approvals/review";
import { originOf } from "../../features/skills/wording";
import { keptFile } from "../../features/approvals/kept";
import type { Home } from "../../store/settings/home";
import { messageOf, modifiedAt } from "../../system/files";
import type { Brake } from "../editor/brake";
import { oneAtATime } from "../editor/one-at-a-time";
import { watchPaths } from "../editor/path-watch";
import { dateAndTime } from "../editor/text";
import { t } from "../../text/l10n";
import { quotedMessage } from "../../text/found";

function iconOf({ verdict, findings, refusal, subsystem }: Review): vscode.ThemeIcon {
  if (verdict === "dangerous")
    return new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground"));
  if (findings.length > 0)
    return new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));
  return new vscode.ThemeIcon(refusal ? "circle-slash" : subsystem === "memory" ? "note" : "book");
}

/** When a write's record, the user's draft of it or one of these files was last written. */
export function changedAt(home: Home, record: string, files: string[]): number {
  const times = [record, keptFile(home, "drafts", record), ...files].map((file) => modifiedAt(file) ?? 0);
  return Math.floor(Math.max(...times));
}

/** The writes that Hermes has staged. The inbox's badge counts them. */
export class ApprovalsView implements vscode.TreeDataProvider<Review>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly read = new vscode.EventEmitter<number>();
  /** The reviews have been read anew, in a reading that began at this `performance.now()`. */
  readonly onDidRead = this.read.event;
  private readonly view = vscode.window.createTreeView("agentBrake.approvals", {
    treeDataProvider: this,
    canSelectMany: true,
  });
  private staged = "";
  private checkedAt = 0;
  private readonly updates: vscode.Disposable;
  reviews: Review[] = [];

  readonly refresh = oneAtATime(async () => {
    const startedAt = performance.now();
    const shown = JSON.stringify(this.reviews);
    try {
      const isEmpty = approvals().files(this.brake.home).length === 0;
      this.reviews = isEmpty ? [] : await this.brake.longWork.run("reviews");
      this.view.message = "";
      this.read.fire(startedAt);
    } catch (error) {
      this.showFailure(error);
    }
    // VS Code drops a click while it redraws the view.
    if (JSON.stringify(this.reviews) !== shown) this.changed.fire(undefined);
  });

  constructor(private readonly brake: Brake) {
    this.updates = vscode.Disposable.from(
      watchPaths(
        brake,
        () => approvals().folders(brake.home),
        () => this.look(),
      ),
      brake.onUpdate(() => this.followTargets()),
    );
  }

  getChildren(review?: Review): Review[] {
    return review ? [] : this.reviews;
  }

  getTreeItem(review: Review): vscode.TreeItem {
    const { summary, subsystem, action, findings, verdict, edited, refusal, createdAt } = review;
    const about = [
      edited && t("edited by you"),
      verdict === "unchecked" && t("unchecked"),
      findings.length > 0 && counted(findings.length, "finding"),
      originOf(review),
    ];
    const details = [
      summary,
      t("{write}, from the {origin}, {time}", {
        write: `${subsystem} ${action}`,
        origin: originOf(review),
        time: dateAndTime(createdAt),
      }),
      ...findings.map(quotedMessage),
      ...(refusal ? [t("Cannot be approved as it stands: {cause}", { cause: refusal })] : []),
    ];
    return {
      id: review.record,
      label: summary || `${subsystem} ${action}`,
      description: about.filter(Boolean).join(" · "),
      tooltip: details.join("\n\n"),
      iconPath: iconOf(review),
      contextValue: "pendingWrite",
      command: { title: t("Review"), command: "agentBrake.reviewWrite", arguments: [review] },
    };
  }

  dispose(): void {
    vscode.Disposable.from(this.updates, this.view, this.changed, this.read).dispose();
  }

  private showFailure(error: unknown): void {
    this.view.message = t("The pending writes could not be read: {cause}", { cause: messageOf(error) });
  }

  /** The files that waiting writes would change lie all over, so their times are compared once a second. */
  private followTargets(): void {
    if (this.reviews.length > 0 && Math.abs(Date.now() - this.checkedAt) >= 900) this.look();
  }

  /** The records are read only when the files' times change. */
  private look(): void {
    this.checkedAt = Date.now();
    try {
      const { home } = this.brake;
      const records = approvals().files(home);
      const targets = this.reviews.flatMap(({ changes }) => changes.map(({ file }) => file));
      const times = [...records.map((record) => changedAt(home, record, [])), ...targets.map(modifiedAt)];
      const staged = [...records, ...times].join();
      if (staged === this.staged) return;
      this.staged = staged;
      void this.refresh();
    } catch (error) {
      this.showFailure(error);
    }
  }
}
