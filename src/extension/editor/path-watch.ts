import { existsSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname } from "node:path";
import type * as vscode from "vscode";
import type { Brake } from "./brake";

/** For file systems that report no changes, and for paths that were not known when the watch was set. */
const RESCAN_MS = 10_000;
/** A burst of changes gets one look. */
const SETTLE_MS = 100;

/**
 * Calls `look` when one of the paths comes, goes or changes, and when the settings or the window's folders do. A path
 * need not exist: VS Code's own watchers take seconds to see such a one appear.
 */
export class PathWatch implements vscode.Disposable {
  private watchers: FSWatcher[] = [];
  private timer: NodeJS.Timeout | undefined;
  private lookedAt = 0;
  private circumstances = "";
  private readonly updates: vscode.Disposable;

  constructor(
    brake: Brake,
    private readonly paths: () => string[],
    private readonly look: () => void,
  ) {
    this.updates = brake.onUpdate(() => {
      const circumstances = JSON.stringify([brake.attending, brake.projects, brake.home.config]);
      if (circumstances === this.circumstances && Math.abs(Date.now() - this.lookedAt) < RESCAN_MS) return;
      this.circumstances = circumstances;
      this.renew();
    });
  }

  dispose(): void {
    this.updates.dispose();
    this.close();
  }

  private close(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  /** Watches first and looks then, so that nothing falls between the two. */
  private renew(): void {
    this.close();
    this.lookedAt = Date.now();
    try {
      for (const path of this.paths()) this.watch(path);
    } finally {
      this.look();
    }
  }

  /** Watches the path, or else the nearest folder above it for the name that leads to it. */
  private watch(path: string, name?: string): void {
    if (!existsSync(path) && dirname(path) !== path) {
      this.watch(dirname(path), basename(path));
      return;
    }
    const changed = (_: string, entry: string | null): void => {
      if (name === undefined || entry === null || entry === name || !existsSync(path))
        this.timer ??= setTimeout(() => this.renew(), SETTLE_MS);
    };
    try {
      this.watchers.push(watch(path, changed).on("error", () => changed("", null)));
    } catch {
      // With no watch to be had, the rescan sees the change.
    }
  }
}
