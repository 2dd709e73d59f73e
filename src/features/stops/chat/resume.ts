import type { Home } from "../../../store/settings/home";
import { logFile, SessionLog, sessionKey } from "../../../store/sessions/session-log";

/** With neither, there is nothing more to wait for. */
export interface Resumption {
  /** Ask again when this file has changed. */
  watch?: string;
  /** Start a turn with this, in the user's name. The answer itself comes with the turn, so a failed start loses nothing. */
  message?: string;
}

/** Whether a session, whose turn we ended at a stop, should go on now. */
export function resumption(home: Home, agent: string, session: string): Resumption {
  const key = sessionKey({ agent, session });
  const { stop, phase, closed, undelivered, heardAt } = new SessionLog(home, key).session;
  if (stop) return { watch: logFile(home, key) };
  if (phase !== "idle") return {};
  if (undelivered.length > 0) return { message: "Please go on, with my answer to the stop." };
  const latest = closed.at(-1);
  const isContinued = latest?.how === "continue" && latest.closedAt >= heardAt;
  return isContinued ? { message: "I have lifted the stop. Please go on." } : {};
}
