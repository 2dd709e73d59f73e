import * as vscode from "vscode";
import type { Change } from "../../features/approvals/changes";
import { diffSideOf, PENDING_SCHEME, type DiffSide } from "../../features/approvals/diff-side";
import { saveDraft } from "../../features/approvals/drafts";
import type { Review } from "../../features/approvals/review";
import type { Brake } from "../editor/brake";
import { changedAt, type ApprovalsView } from "./approvals-view";

/** What one document holds, and the state of the write from which that was taken. */
interface Shown {
  uri: vscode.Uri;
  text: string;
  mtime: number;
  record: string;
  change: Change | undefined;
  savedAt?: number;
}

function shownOf({ id, side, file }: DiffSide, reviews: Review[]): Omit<Shown, "uri" | "mtime"> | undefined {
  const review = reviews.find((one) => one.id === id);
  const change = review?.changes.find((one) => one.file === file);
  const text = { text: review?.text, now: change && (change.before ?? ""), proposed: change?.after }[side];
  return review && text !== undefined ? { text, record: review.record, change } : undefined;
}

/** The documents of a write that hold an unsaved edit. */
export function unsavedOf(id: string): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && diffSideOf(uri)?.id === id);
}

/**
 * The documents in a staged write's diff. Saving the proposed side keeps a draft, and nothing reaches Hermes' files until
 * the write is approved. They follow the files that they are about.
 */
export class ProposalFiles implements vscode.FileSystemProvider, vscode.Disposable {
  private readonly events = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.events.event;
  private readonly shown = new Map<string, Shown>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly brake: Brake,
    private readonly view: ApprovalsView,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.events,
      view.onDidRead((startedAt) => this.follow(startedAt)),
      vscode.workspace.registerFileSystemProvider(PENDING_SCHEME, this, { isCaseSensitive: true }),
    );
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { text, mtime, change } = await this.load(uri);
    const isEditable = diffSideOf(uri)?.side === "proposed" && !change?.removes;
    const permissions = isEditable ? undefined : vscode.FilePermission.Readonly;
    return { type: vscode.FileType.File, ctime: 0, mtime, size: Buffer.byteLength(text), permissions };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from((await this.load(uri)).text);
  }

  async writeFile(uri: vscode.Uri, bytes: Uint8Array): Promise<void> {
    const shown = await this.load(uri);
    const { file, before, proposed } = shown.change ?? refuse();
    const text = new TextDecoder().decode(bytes);
    saveDraft(this.brake.home, shown.record, { file, before, proposed, text });
    Object.assign(shown, { text, mtime: Date.now(), savedAt: performance.now() });
    void this.view.refresh();
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  readDirectory(): never {
    return refuse();
  }

  createDirectory(): void {
    // Saving asks for the folder, which needs no making.
  }

  delete(): never {
    return refuse();
  }

  rename(): never {
    return refuse();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async load(uri: vscode.Uri): Promise<Shown> {
    const side = diffSideOf(uri);
    if (!side) throw vscode.FileSystemError.FileNotFound(uri);
    // After a reload, VS Code asks for its open documents before the view has read anything.
    if (!this.shown.has(uri.query) && !shownOf(side, this.view.reviews)) await this.view.refresh();
    const known = this.shown.get(uri.query);
    if (known) return known;
    const fresh = shownOf(side, this.view.reviews);
    if (!fresh) throw vscode.FileSystemError.FileNotFound(uri);
    // The same time as before a reload, or VS Code would take an unsaved edit for a conflict.
    const shown = { ...fresh, uri, mtime: changedAt(this.brake.home, fresh.record, [side.file]) };
    this.shown.set(uri.query, shown);
    return shown;
  }

  /** An edit is made against the text that the user had before them, so that text stays while the edit is unsaved. */
  private follow(readSince: number): void {
    for (const [key, shown] of this.shown) {
      const side = diffSideOf(shown.uri);
      if (!side || unsavedOf(side.id).length > 0 || (shown.savedAt ?? 0) > readSince) continue;
      const fresh = shownOf(side, this.view.reviews);
      const isChanged = fresh?.text !== shown.text;
      if (fresh) Object.assign(shown, fresh, isChanged && { mtime: Math.max(Date.now(), shown.mtime + 1) });
      else this.shown.delete(key);
      if (fresh && isChanged) this.events.fire([{ type: vscode.FileChangeType.Changed, uri: shown.uri }]);
    }
  }
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions();
}
