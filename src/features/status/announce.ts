import { grantKey } from "../../brake/budget/limits";
import type { Origin, Stop } from "../../brake/entry";
import { alert, type AlertedStop } from "../../store/presence/alert";
import { inboxId, post, withdrawStop } from "../../store/presence/inbox";
import { claimShowing, shownBy } from "../../store/presence/notices";
import type { SessionLog } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { fingerprint } from "../../text/fingerprint";
import { resetsSoon } from "../budget/plans";

// Tells the user of what happens while they may be away: through the inbox, and their alerts.

/** Every run that starts past a limit on the day or the plan meets the same stop. Only the first is news to the user. */
export function isRepeat(home: Home, { id, budget }: Stop): boolean {
  if (budget?.scope !== "day" && budget?.scope !== "plan") return false;
  const limit = `limit-${fingerprint(JSON.stringify([grantKey(budget), budget.period, budget.ceiling]))}`;
  claimShowing(home, limit, 0, id);
  return shownBy(home, limit)[0] !== id;
}

/** Without an origin, it is the stop of a named action. */
export function announceStop(home: Home, stop: AlertedStop, origin: Origin | undefined): void {
  const quiet = (resetsSoon(stop.budget) && origin?.job === undefined && home.config.holdMinutes > 0) || undefined;
  alert(home, stop.id, { kind: "stop", stop, origin, quiet }, origin?.canHold === false ? [] : ["continue", "halt"]);
}

export interface SuspectWrite {
  file: string;
  rule: string;
  /** The words that were found, as an excerpt. */
  found: string;
  mark?: string | undefined;
  dangerous: boolean;
  /** The skill that the file belongs to. */
  skill?: string | undefined;
}

/** A skill or memory is being saved despite a finding. Without an origin, we only saw the file change. */
export function announceWrite(home: Home, write: SuspectWrite, origin?: Origin): void {
  const { file, rule, found, mark, dangerous, skill } = write;
  const kind = dangerous ? "dangerous-write" : "flagged-write";
  const key = `${file} ${rule} ${found}`;
  const item = { kind, facts: { origin, file, found, mark }, file, name: skill, folder: origin?.cwd } as const;
  if (post(home, { ...item, key }) && dangerous)
    alert(home, inboxId(kind, key), { kind: "dangerous-write", origin, file, found });
}

/** These stops were open when their session ended. They would be gone with it, so they go into the inbox. */
export function announceUnanswered(log: SessionLog, stops: Stop[]): void {
  const { origin, prompt } = log.session;
  // A job's stop stays open after its run, and an agent that we saw only in a terminal was never stopped.
  if (origin?.job !== undefined || origin?.canHold === false) return;
  for (const stop of stops.filter((one) => !isRepeat(log.home, one))) {
    const links = { stop: stop.id, session: log.key, folder: origin?.cwd };
    post(log.home, {
      kind: "stop",
      key: stop.id,
      at: stop.at,
      facts: { origin, prompt, stop, state: "ended" },
      ...links,
    });
  }
}

/** The user has taken the session up again, which deals with the stops that it had ended on. */
export function withdrawUnanswered({ home, session }: SessionLog): void {
  for (const { id, how } of session.closed) if (how === "expired") withdrawStop(home, id);
}
