import * as vscode from "vscode";
import { approvals } from "../../agents";
import { counted } from "../../text/counted";
import type { Review } from "../../features/approvals/review";
import { originOf } from "../../features/skills/wording";
import { messageOf } from "../../system/files";
import type { Brake } from "../editor/brake";
import { runBrake } from "../editor/run-brake";
import { oneAtATime } from "../editor/one-at-a-time";

function iconOf({ verdict, findings, refusal, subsystem }: Review): vscode.ThemeIcon {
  if (verdict === "dangerous")
    return new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground"));
  if (findings.length > 0)
    return new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));
  return new vscode.ThemeIcon(refusal ? "circle-slash" : subsystem === "memory" ? "note" : "book");
}

/** The writes that Hermes has staged, with a badge that counts them. */
export class ApprovalsView implements vscode.TreeDataProvider<Review>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("agentBrake.approvals", {
    treeDataProvider: this,
    canSelectMany: true,
  });
  private staged = "";
  private checkedAt = 0;
  private readonly updates: vscode.Disposable;
  reviews: Review[] = [];

  readonly refresh = oneAtATime(async () => {
    try {
      this.reviews = this.staged ? await runBrake<Review[]>(this.brake, ["pending", "list"]) : [];
      this.view.message = "";
    } catch (error) {
      this.view.message = `The pending writes could not be read: ${messageOf(error)}`;
    }
    this.changed.fire(undefined);
  });

  constructor(private readonly brake: Brake) {
    this.updates = brake.onUpdate(() => this.look());
  }

  getChildren(review?: Review): Review[] {
    return review ? [] : this.reviews;
  }

  getTreeItem(review: Review): vscode.TreeItem {
    const { summary, subsystem, action, findings, refusal, createdAt } = review;
    const about = [findings.length > 0 && counted(findings.length, "finding"), originOf(review)]
      .filter(Boolean)
      .join(" · ");
    const details = [
      summary,
      `${subsystem} ${action}, from the ${originOf(review)}, ${new Date(createdAt).toLocaleString()}`,
      ...findings.map(({ text, message }) => `“${text}”: ${message}`),
      ...(refusal ? [`Cannot be approved as it stands: ${refusal}`] : []),
    ];
    return {
      id: review.record,
      label: summary || `${subsystem} ${action}`,
      description: about,
      tooltip: details.join("\n\n"),
      iconPath: iconOf(review),
      contextValue: "pendingWrite",
      command: { title: "Review", command: "agentBrake.reviewWrite", arguments: [review] },
    };
  }

  dispose(): void {
    vscode.Disposable.from(this.updates, this.view, this.changed).dispose();
  }

  /** Listing two folders is cheap enough for once a second. The records are read only when those change. */
  private look(): void {
    if (Math.abs(Date.now() - this.checkedAt) < 900) return;
    this.checkedAt = Date.now();
    let files: string[] = [];
    try {
      files = approvals().files(this.brake.home);
    } catch (error) {
      this.view.message = `The pending writes could not be read: ${messageOf(error)}`;
    }
    if (files.join() === this.staged) return;
    this.staged = files.join();
    this.view.badge = { value: files.length, tooltip: `${counted(files.length, "write")} waiting for approval` };
    void this.refresh();
  }
}
