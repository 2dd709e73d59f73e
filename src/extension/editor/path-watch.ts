import * as vscode from "vscode";
import { PathWatcher } from "../../system/disk/path-watcher";
import type { Brake } from "./brake";

/** For file systems that report no changes, and for paths that were not known when the watch was set. */
const RESCAN_MS = 10_000;

/** Calls `look` when one of the paths comes, goes or changes, and when the settings or the window's folders do. */
export function watchPaths(brake: Brake, paths: () => string[], look: () => void): vscode.Disposable {
  const watcher = new PathWatcher(paths, look);
  let known = "";
  let renewedAt = 0;
  const updates = brake.onUpdate(() => {
    const circumstances = JSON.stringify([brake.isWatcher, brake.projects, brake.home.config]);
    if (circumstances === known && Math.abs(Date.now() - renewedAt) < RESCAN_MS) return;
    known = circumstances;
    renewedAt = Date.now();
    watcher.renew();
  });
  return vscode.Disposable.from(updates, { dispose: () => watcher.close() });
}
