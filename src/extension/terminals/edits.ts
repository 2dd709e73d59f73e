import * as vscode from "vscode";
import { modifiedAt } from "../../system/files";

/** We hear of a command's start this much later than it happens, so a write just before may be the command's own. */
const START_LAG_MS = 100;
/** The file watcher's delay, by which a deletion is heard of late. */
const WATCH_LAG_MS = 100;
const KEPT = 500;

interface Change {
  file: string;
  at: number;
  /** Made through the editor, so certainly not by a command. */
  inEditor: boolean;
}

/** Remembers when the workspace's files changed. */
export class Edits implements vscode.Disposable {
  private changes: Change[] = [];
  private readonly subscriptions: vscode.Disposable;

  constructor() {
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    const onDisk = ({ fsPath }: vscode.Uri): void => {
      if (!/[/\\](?:\.git|node_modules|__pycache__)(?:[/\\]|$)/.test(fsPath)) this.add(fsPath, false);
    };
    this.subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidChange(onDisk),
      watcher.onDidCreate(onDisk),
      watcher.onDidDelete(onDisk),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.add(uri.fsPath, true)),
    );
  }

  /** A file that was changed after one command ended and before the next began. What a command writes is no edit. */
  between(ended: number, started: number): string | undefined {
    return this.changes.findLast(({ at, inEditor }) => at > ended && at <= started - (inEditor ? 0 : START_LAG_MS))
      ?.file;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private add(file: string, inEditor: boolean): void {
    let at = Date.now();
    try {
      if (!inEditor) at = modifiedAt(file) ?? at - WATCH_LAG_MS;
    } catch {
      // A file that cannot be looked at has changed all the same.
    }
    if (this.changes.push({ file, at, inEditor }) > 2 * KEPT) this.changes = this.changes.slice(-KEPT);
  }
}
