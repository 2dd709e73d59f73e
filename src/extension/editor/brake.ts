import { realpathSync } from "node:fs";
import * as vscode from "vscode";
import { Monitor } from "../../features/status/monitor";
import type { Status } from "../../features/status/status";
import type { WindowPresence } from "../../store/presence/attendants";
import { unlessMissing } from "../../system/files";
import { openHome, type Home } from "../../store/settings/home";

/** The path of a virtual folder would name a place on this disk that has nothing to do with it. */
function localFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => (uri.scheme === "file" ? uri.fsPath : []));
}

/** Agents report their folder with its symlinks resolved, as a rule; a terminal does not. */
function workspaceFolders(): string[] {
  const paths = localFolders();
  return [...new Set(paths.flatMap((path) => [path, unlessMissing(() => realpathSync(path)) ?? path]))];
}

/** This window's view of the brake, which every part of the extension starts from. */
export class Brake implements vscode.Disposable {
  private readonly updated = new vscode.EventEmitter<Status>();
  /** Fires on each change, and once a second. */
  readonly onUpdate = this.updated.event;
  readonly output = vscode.window.createOutputChannel("Agent Brake");
  /** The folder that holds the bundles. */
  readonly dist: string;
  private folders = workspaceFolders();
  private readonly monitor = new Monitor(
    openHome(),
    (status) => this.updated.fire(status),
    () => this.presence,
  );

  constructor(readonly context: vscode.ExtensionContext) {
    this.dist = context.asAbsolutePath("dist");
    context.subscriptions.push(
      vscode.workspace.onDidChangeWorkspaceFolders(() => (this.folders = workspaceFolders())),
      vscode.window.onDidChangeWindowState(() => this.update()),
    );
  }

  get home(): Home {
    return this.monitor.home;
  }

  get status(): Status {
    return this.monitor.status;
  }

  get attending(): boolean {
    return this.monitor.attending;
  }

  get windowId(): string {
    return this.monitor.attendant.id;
  }

  /** The workspace's folders, as the user opened them. */
  get projects(): string[] {
    return localFolders();
  }

  get presence(): WindowPresence {
    return { folders: this.folders, focused: vscode.window.state.focused };
  }

  start(): void {
    this.monitor.start();
  }

  update(): void {
    this.monitor.update();
  }

  /** Puts a report into our output channel, in place of the last. */
  report(text: string): void {
    this.output.replace(`${text}\n`);
    this.output.show(true);
  }

  dispose(): void {
    this.monitor.dispose();
    this.updated.dispose();
    this.output.dispose();
  }
}
