import { keepListening } from "../../store/presence/alert";
import { Watcher, HEARTBEAT_MS, type WindowInfo } from "../../store/presence/watchers";
import { ClockWatch } from "../../system/clock-jump";
import { PathWatcher } from "../../system/disk/path-watcher";
import { counterFolders } from "../../store/named/counter-files";
import { messageOf } from "../../system/files";
import { openHome, type Home } from "../../store/settings/home";
import { pruneIfDue } from "../../store/sessions/prune";
import { keyOfFile, sessionsFolder } from "../../store/sessions/session-log";
import { requireWritable } from "../../store/sessions/writable";
import { t } from "../../text/l10n";
import { Overview } from "./overview";
import { NO_STATUS, type Status } from "./status";

/** For file systems that report no changes. A stop there is still seen within a tick, by its marker. */
const TICKS_PER_SCAN = 10;

/** Attends stops, and reports the status after each change to the state directory and once a second. */
export class Monitor {
  status: Status = NO_STATUS;
  private overview: Overview | undefined;
  private readonly folders = new PathWatcher(
    () => [this.home.root, this.home.state, sessionsFolder(this.home), ...counterFolders(this.home)],
    // A heartbeat now would make the folder anew under the hands of someone who is deleting it.
    () => this.update({ beat: false }),
    { settleMs: 0, onChange: (folder, entry) => this.noteChange(folder, entry) },
  );
  private needsScan = false;
  private readonly written = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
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
      this.home = openHome(this.home.env, { remembers: beat });
      if (beat) this.watcher.beat(this.windowInfo?.());
      // A session that is being held would be taken for gone, and its agent let loose.
      if (this.clock.hasJustJumped() && this.isWatcher) return;
      if (scan && this.home.config.enabled) pruneIfDue(this.home);
      if ((scan || !this.isWatcher) && this.home.config.enabled) keepListening(this.home);
      if (scan || !this.isWatcher) requireWritable(this.home);
      this.folders.watchAll();
      if (this.overview) this.overview.home = this.home;
      if (scan || this.needsScan) this.overview?.scan();
      this.needsScan = false;
      const overview = (this.overview ??= new Overview(this.home));
      for (const key of this.written) overview.load(key);
      this.status = overview.status();
    } catch (error) {
      this.overview = undefined;
      const fault = { message: t("The state directory cannot be used: {cause}", { cause: messageOf(error) }) };
      this.status = { ...NO_STATUS, fault };
      // A stop that we cannot show must not be held for us.
      this.watcher.leave();
    }
    this.written.clear();
    this.report(this.status);
  }

  dispose(): void {
    clearInterval(this.timer);
    this.folders.close();
    this.watcher.leave();
  }

  private noteChange(folder: string, entry: string | undefined): void {
    this.needsScan ||= entry === undefined;
    const key = entry !== undefined && folder === sessionsFolder(this.home) ? keyOfFile(entry) : undefined;
    if (key !== undefined) this.written.add(key);
  }
}
