import type { Call } from "../../brake/call";
import type { Origin } from "../../brake/entry";
import type { Home } from "../../store/settings/home";
import { openSession } from "./effects";
import { record } from "./record";

/**
 * Counts what an agent did in a terminal. Nothing reaches its model, and it writes no prompts that we could see, so its
 * stop closes when it moves on. `isNew` says that the last call is a command which it has not run lately.
 */
export function countTerminalCalls(home: Home, origin: Origin, calls: Call[], isNew = false): void {
  if (!home.config.enabled) return;
  const log = openSession(home, origin);
  // It cannot be kept halted, so running again is taken as the user's doing.
  if (log.session.stoppedByUser) log.append([{ type: "reset" }]);
  record(log, { type: "batch", calls, can: {} });
  const { stop, histories } = log.session;
  const recovered =
    stop &&
    stop.reason !== "cycle" &&
    !histories.some(({ history }) => history.streaks.some(({ key }) => key === stop.key));
  if (stop && !stop.budget && (recovered || isNew) && calls.at(-1)?.ok)
    log.append([{ type: "close", stop: stop.id, how: "reset" }]);
}

/** The terminal has been quiet for so long that the agent's turn must be over. */
export function endTerminalTurn(home: Home, origin: Origin): void {
  if (!home.config.enabled) return;
  const log = openSession(home, origin);
  const { stop } = log.session;
  if (stop) log.append([{ type: "close", stop: stop.id, how: "expired" }]);
  log.append([{ type: "turn-end" }]);
}

export function endTerminalSession(home: Home, origin: Origin): void {
  if (home.config.enabled) record(openSession(home, origin), { type: "end", can: {} });
}
