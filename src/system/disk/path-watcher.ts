import { statSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname } from "node:path";

interface Options {
  /** A burst of changes gets one look, this long after its first. */
  settleMs?: number;
  /** Told of each change at once. Without an `entry`, anything in the path may have changed. */
  onChange?: (path: string, entry: string | undefined) => void;
}

/** Tells a file or folder from one that has taken its place. Undefined if there is none. */
function identityOf(path: string): string | undefined {
  try {
    const { ino, birthtimeMs } = statSync(path);
    return `${path} ${ino} ${birthtimeMs}`;
  } catch {
    return undefined;
  }
}

/**
 * Calls `look` when one of the paths comes, goes or changes. A path need not exist: VS Code's own watchers take seconds
 * to see such a one appear, or never do. Some file systems report no changes, so the owner also renews it now and then.
 */
export class PathWatcher {
  private readonly watches = new Map<string, { identity: string | undefined; watcher: FSWatcher }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly paths: () => string[],
    private readonly look: () => void,
    private readonly options: Options = {},
  ) {}

  /** Watches first and looks then, so that nothing falls between the two. */
  renew(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      this.watchAll();
    } finally {
      this.look();
    }
  }

  /** Keeps each watch that is still good, so that none of its changes is missed. */
  watchAll(): void {
    const paths = this.paths();
    for (const path of this.watches.keys()) if (!paths.includes(path)) this.drop(path);
    for (const path of paths) this.watch(path);
  }

  close(): void {
    clearTimeout(this.timer);
    for (const path of this.watches.keys()) this.drop(path);
  }

  private drop(path: string): void {
    this.watches.get(path)?.watcher.close();
    this.watches.delete(path);
  }

  /** Watches the path, or else the nearest folder above it for the name that leads to it. */
  private watch(path: string, nearest = path, name?: string): void {
    const identity = identityOf(nearest);
    if (identity === undefined && dirname(nearest) !== nearest) {
      this.watch(path, dirname(nearest), basename(nearest));
      return;
    }
    if (identity === this.watches.get(path)?.identity) return;
    this.drop(path);
    this.options.onChange?.(path, undefined);
    const changed = (_: unknown, entry: string | null = null): void => {
      // An error, or a change to the watched thing itself, may have ended the watch.
      if (entry === null || entry === basename(nearest)) this.drop(path);
      else if (name !== undefined && entry !== name) return;
      else this.options.onChange?.(path, entry);
      this.timer ??= setTimeout(() => this.renew(), this.options.settleMs ?? 100);
    };
    try {
      this.watches.set(path, {
        identity,
        watcher: watch(nearest, { persistent: false }, changed).on("error", changed),
      });
    } catch {
      // With no watch to be had, the next renewal tries again and sees the change.
    }
  }
}
