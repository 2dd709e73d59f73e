import { realpathSync } from "node:fs";
import * as vscode from "vscode";
import type { Status } from "../../features/status/status";
import type { WindowInfo } from "../../store/presence/watchers";
import { unlessMissing } from "../../system/files";
import { openHome, type Home } from "../../store/settings/home";
import { StatusFeed } from "../background/status-feed";
import { Thread, type ArgsOf, type ResultOf, type TaskName } from "../background/thread";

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
  private readonly feed: StatusFeed;
  private readonly chores: Thread;
  /** For work that reads thousands of files or waits for Hermes' locks. An answer to a stop must not queue behind it. */
  readonly longWork: Thread;

  constructor(readonly context: vscode.ExtensionContext) {
    this.dist = context.asAbsolutePath("dist");
    this.feed = new StatusFeed(
      openHome(),
      this.dist,
      (status) => this.updated.fire(status),
      () => this.windowInfo,
    );
    this.chores = new Thread(this.dist, this.home.env);
    this.longWork = new Thread(this.dist, this.home.env);
    context.subscriptions.push(
      vscode.workspace.onDidChangeWorkspaceFolders(() => (this.folders = workspaceFolders())),
      vscode.window.onDidChangeWindowState(() => this.update()),
    );
  }

  get home(): Home {
    return this.feed.home;
  }

  get status(): Status {
    return this.feed.status;
  }

  get isWatcher(): boolean {
    return this.feed.isWatcher;
  }

  get windowId(): string {
    return this.feed.watcher.id;
  }

  /** The workspace's folders, as the user opened them. */
  get projects(): string[] {
    return localFolders();
  }

  get windowInfo(): WindowInfo {
    return { folders: this.folders, focused: vscode.window.state.focused };
  }

  start(): Promise<void> {
    return this.feed.start();
  }

  update(): Promise<void> {
    return this.feed.update();
  }

  /** Does slow work on a thread, which is not the status's: the heartbeat must not wait for it either. */
  run<Name extends TaskName>(task: Name, ...args: ArgsOf<Name>): ResultOf<Name> {
    return this.chores.run(task, ...args);
  }

  /** Puts a report into our output channel, in place of the last. */
  report(text: string): void {
    this.output.replace(`${text}\n`);
    this.output.show(true);
  }

  dispose(): void {
    this.feed.dispose();
    // A connect or an archiving that is under way is not cut short.
    for (const thread of [this.chores, this.longWork]) {
      const end = (): void => thread.dispose();
      thread.run("catchUp").then(end, end);
    }
    this.updated.dispose();
    this.output.dispose();
  }
}
