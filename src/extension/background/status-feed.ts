import { NO_STATUS, type Status } from "../../features/status/status";
import { Watcher, HEARTBEAT_MS, type WindowInfo } from "../../store/presence/watchers";
import { openHome, type Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { oneAtATime } from "../editor/one-at-a-time";
import type { StatusNews } from "./status-reader";
import { Thread } from "./thread";
import { t } from "../../text/l10n";

/** A thread that has not answered for this long is taken to hang. */
const LONGEST_LOOK_MS = 60_000;

/**
 * The status, from a monitor on a thread that does nothing else. The heartbeat's timer stays here, so that no agent is
 * held for a window whose extension host hangs.
 */
export class StatusFeed {
  readonly watcher: Watcher;
  status: Status = NO_STATUS;
  /** False until the first status, and while the state directory cannot be used. */
  isWatcher = false;
  /** Settles when the status shows all that was written before the call. It never fails. */
  readonly update = oneAtATime(() => this.look(false));
  private readonly tick = oneAtATime(() => this.look(true));
  private readonly thread: Thread<StatusNews>;
  private lastRead: Status = NO_STATUS;
  private unshown: { isWatcher: boolean } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private disposed = false;
  private answeredAt = 0;

  constructor(
    public home: Home,
    dist: string,
    private readonly report: (status: Status) => void,
    private readonly windowInfo: () => WindowInfo,
  ) {
    this.watcher = new Watcher(home);
    this.thread = new Thread(dist, home.env, (news) => this.hear(news));
  }

  start(): Promise<void> {
    this.timer = setInterval(() => {
      this.beatForSlowThread();
      void this.tick();
    }, HEARTBEAT_MS);
    return this.update();
  }

  dispose(): void {
    this.disposed = true;
    clearInterval(this.timer);
    this.thread.dispose();
    this.watcher.leave();
  }

  /** On a busy machine one look can outlast a heartbeat, and the agents that are held for us would be let go. */
  private beatForSlowThread(): void {
    const silence = performance.now() - this.answeredAt;
    if (!this.isWatcher || silence < 2 * HEARTBEAT_MS || silence > LONGEST_LOOK_MS) return;
    try {
      this.watcher.beat(this.windowInfo());
    } catch (error) {
      this.fail(error);
    }
  }

  private async look(isTick: boolean): Promise<void> {
    try {
      await this.thread.run("look", this.watcher.id, this.windowInfo(), isTick);
      this.answeredAt = performance.now();
      this.showLatest();
    } catch (error) {
      if (!this.disposed) this.fail(error);
    }
  }

  /** News can come faster than the views take it in. Showing each in turn would block the host for ever longer. */
  private hear({ status = this.lastRead, isWatcher }: StatusNews): void {
    if (!this.unshown) setImmediate(() => this.showLatest());
    this.lastRead = status;
    this.unshown = { isWatcher };
  }

  private showLatest(): void {
    if (!this.unshown || this.disposed) return;
    const { isWatcher } = this.unshown;
    this.unshown = undefined;
    try {
      this.home = openHome(this.home.env);
    } catch (error) {
      this.fail(error);
      return;
    }
    this.show(this.lastRead, isWatcher);
  }

  private fail(error: unknown): void {
    // A stop that we cannot show must not be held for us.
    this.watcher.leave();
    this.unshown = undefined;
    const fault = { message: t("The status cannot be read: {cause}", { cause: messageOf(error) }) };
    this.show({ ...NO_STATUS, fault }, false);
  }

  private show(status: Status, isWatcher: boolean): void {
    this.status = status;
    this.isWatcher = isWatcher;
    this.report(status);
  }
}
