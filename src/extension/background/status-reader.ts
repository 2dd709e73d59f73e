import { Monitor } from "../../features/status/monitor";
import type { Status } from "../../features/status/status";
import { Watcher, type WindowInfo } from "../../store/presence/watchers";
import type { Home } from "../../store/settings/home";
import { post } from "./protocol";

// The thread's half of `StatusFeed`.

export interface StatusNews {
  /** Left out while it is the same, since the host pays for each copy. */
  status: Status | undefined;
  isWatcher: boolean;
}

let monitor: Monitor | undefined;
let windowInfo: WindowInfo;
let told = "";

function tell(status: Status): void {
  const text = JSON.stringify(status);
  post<StatusNews>({ news: { status: text === told ? undefined : status, isWatcher: monitor?.isWatcher === true } });
  told = text;
}

/** Beats for the window and reads the status. From the first look on, each change on disk brings news as well. */
export function look(home: Home, windowId: string, window: WindowInfo, isTick: boolean): void {
  windowInfo = window;
  monitor ??= new Monitor(home, tell, () => windowInfo, new Watcher(home, windowId));
  if (isTick) monitor.tick();
  else monitor.update();
}
