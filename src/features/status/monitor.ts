import { statSync, watch, type FSWatcher } from "node:fs";
import { Watcher, HEARTBEAT_MS, type WindowInfo } from "../../store/presence/watchers";
import { ClockWatch } from "../../system/clock-jump";
import { counterFolders } from "../../store/named/counter-files";
import { messageOf } from "../../system/files";
import { openHome, type Home } from "../../store/settings/home";
import { pruneIfDue } from "../../store/sessions/prune";
import { keyOfFile, sessionsFolder } from "../../store/sessions/session-log";
import { requireWritable } from "../../store/sessions/writable";
import { Overview } from "./overview";
import { NO_STATUS, type Status } from "./status";

/** For file systems that report no changes. A stop there is still seen within a tick, by its marker. */
const TICKS_PER_SCAN = 10;

/** Attends stops, and reports the status after each change to the state directory and once a second. */
export class Monitor {
  status: Status = NO_STATUS;
  private overview: Overview | undefined;
  private readonly watchers = new Map<string, { identity: string; watcher: FSWatcher }>();
  private readonly written = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private pending: NodeJS.Immediate | undefined;
  private readonly clock = new ClockWatch();
  private ticks = 0;

  constructor(
    public home: Home,
    private readonly report: (status: Status) => void,
    private readonly windowInfo?: () => WindowInfo,
    readonly watcher = new Watcher(home),
  ) {}

  start(): void {
    this.timer = setInterval(() => this.tick(), HEARTBEAT_MS);
    this.update();
  }

  /** For an owner that keeps the timer itself, in place of `start`. */
  tick(): void {
    this.update({ scan: ++this.ticks % TICKS_PER_SCAN === 0 });
  }

  /** False while the state directory cannot be used. */
  get isWatcher(): boolean {
    return this.overview !== undefined;
  }

  update({ scan = false, beat = true } = {}): void {
    try {
      if (!beat && !this.isWatcher) return;
      this.home = openHome(this.home.env);
      if (beat) this.watcher.beat(this.windowInfo?.());
      // A session that is being held would be taken for gone, and its agent let loose.
      if (this.clock.hasJustJumped() && this.isWatcher) return;
      if (scan && this.home.config.enabled) pruneIfDue(this.home);
      if (scan || !this.isWatcher) requireWritable(this.home);
      const replaced = this.arm();
      if (this.overview) this.overview.home = this.home;
      if (scan || replaced) this.overview?.scan();
      const overview = (this.overview ??= new Overview(this.home));
      for (const key of this.written) overview.load(key);
      this.status = overview.status();
    } catch (error) {
      this.overview = undefined;
      const fault = { at: Date.now(), message: `The state directory cannot be used: ${messageOf(error)}` };
      this.status = { ...NO_STATUS, fault };
      // A stop that we cannot show must not be held for us.
      this.watcher.leave();
    }
    this.written.clear();
    this.report(this.status);
  }

  dispose(): void {
    clearInterval(this.timer);
    clearImmediate(this.pending);
    for (const { watcher } of this.watchers.values()) watcher.close();
    this.watcher.leave();
  }

  /** Watches each folder that exists now. Returns whether one is new, or was deleted and made again. */
  private arm(): boolean {
    const { home } = this;
    let replaced = false;
    for (const folder of [home.root, home.state, sessionsFolder(home), ...counterFolders(home)]) {
      const stats = statSync(folder, { throwIfNoEntry: false });
      const identity = stats ? `${stats.ino} ${stats.birthtimeMs}` : undefined;
      if (identity === this.watchers.get(folder)?.identity) continue;
      replaced = true;
      this.watchers.get(folder)?.watcher.close();
      this.watchers.delete(folder);
      if (identity) this.watch(folder, identity);
    }
    return replaced;
  }

  private watch(folder: string, identity: string): void {
    const changed = (_: string, name: string | null): void => {
      const key = name !== null && folder === sessionsFolder(this.home) ? keyOfFile(name) : undefined;
      if (key !== undefined) this.written.add(key);
      this.pending ??= setImmediate(() => {
        this.pending = undefined;
        // A heartbeat now would make the folder anew under the hands of someone who is deleting it.
        this.update({ beat: false });
      });
    };
    try {
      const watcher = watch(folder, changed).on("error", () => this.watchers.delete(folder));
      this.watchers.set(folder, { identity, watcher });
    } catch {
      // With no watch to be had, each tick tries again and scans.
    }
  }
}
