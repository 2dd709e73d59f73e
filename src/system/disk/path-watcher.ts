import { existsSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname } from "node:path";

/** A burst of changes gets one look. */
const SETTLE_MS = 100;

/**
 * Calls `look` when one of the paths comes, goes or changes. A path need not exist: VS Code's own watchers take seconds
 * to see such a one appear, or never do. Some file systems report no changes, so the owner also renews it now and then.
 */
export class PathWatcher {
  private readonly watchers: FSWatcher[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly paths: () => string[],
    private readonly look: () => void,
  ) {}

  /** Watches first and looks then, so that nothing falls between the two. */
  renew(): void {
    this.close();
    try {
      for (const path of this.paths()) this.watch(path);
    } finally {
      this.look();
    }
  }

  close(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const watcher of this.watchers.splice(0)) watcher.close();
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
      this.watchers.push(watch(path, { persistent: false }, changed).on("error", () => changed("", null)));
    } catch {
      // With no watch to be had, the next renewal sees the change.
    }
  }
}
