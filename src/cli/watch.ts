import { Monitor } from "../features/status/monitor";
import type { Status } from "../features/status/status";
import { markSeen } from "../store/presence/notices";
import { Asker } from "./ask";
import { commandHome, print } from "./output";
import { statusJson, statusLines } from "./status-format";
import { t } from "../text/l10n";

const BELL = "\x07";

/** Says what is new in each status: its new lines, and the stops that have closed. */
function changes(): (status: Status) => string {
  let lines = new Set<string>();
  let waiting = new Set<string>();
  let stops: string[] = [];
  return (status) => {
    const open = status.stops.map(({ id }) => id);
    const closed = stops.filter((id) => !open.includes(id)).map((id) => t("Stop {id} is closed.", { id }));
    const [linesNow, waitingNow] = [statusLines(status), [...open, ...status.inbox.map(({ id }) => id)]];
    const fresh = linesNow.filter((line) => !lines.has(line));
    const rings = waitingNow.some((id) => !waiting.has(id));
    [lines, waiting, stops] = [new Set(linesNow), new Set(waitingNow), open];
    return [...closed, ...fresh].join("\n") + (rings ? BELL : "");
  };
}

function jsonChanges(): (status: Status) => string {
  let shown = "";
  return (status) => {
    const before = shown;
    shown = statusJson(status);
    return shown === before ? "" : shown;
  };
}

export function watch(json: boolean): void {
  const leave = (): void => process.exit(0);
  const asker = !json && process.stdin.isTTY && process.stdout.isTTY ? new Asker(leave) : undefined;
  const newsIn = json ? jsonChanges() : changes();
  const monitor = new Monitor(commandHome(), (status) => {
    const news = newsIn(status);
    if (news && asker) asker.say(news);
    else if (news) print(news);
    const open = status.stops.map(({ id }) => id);
    if (!json) for (const id of open) markSeen(monitor.home, id);
    asker?.ask(monitor.home, open);
  });
  process.on("exit", () => monitor.dispose());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, leave);
  monitor.start();
}
