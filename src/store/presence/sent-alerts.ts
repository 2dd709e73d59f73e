import { join } from "node:path";
import { withLock } from "../../system/disk/lock";
import { listFolder, readText, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";
import { hasAlerts } from "../settings/alerts";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

// What has become of each alert that went to ntfy or a webhook.

/** The buttons of one message on the phone. */
export interface Buttons {
  /** The URL of the topic that the message went to, and the name of the topic to which its buttons post. */
  url: string;
  replyTopic: string;
  /** Only a reply that has this counts. */
  secret: string;
  /** No reply is older than this, in seconds by the server's clock. It is known once the server has taken the message. */
  since?: number | undefined;
  /** `closed` means that the stop was dealt with elsewhere, and `used` that a reply has been taken. */
  state: "waiting" | "closed" | "used";
}

export interface SentAlert {
  id: string;
  at: number;
  /** `left-out` is for one that would have been too many. */
  delivery: "sending" | "sent" | "failed" | "left-out";
  buttons?: Buttons | undefined;
}

/** How long buttons work, and an alert is remembered. */
export const ALERT_LIFE_MS = 24 * 3_600_000;
/** A server that takes longer than this keeps no agent waiting. */
export const SENDING_MS = 5000;

function folderOf(home: Home): string {
  return join(home.state, "alerts");
}

function fileOf(home: Home, id: string): string {
  return join(folderOf(home), `${id}.json`);
}

export function readSentAlert(home: Home, id: string): SentAlert | undefined {
  const stored = asObject(parseJson(readText(fileOf(home, id))));
  return typeof stored?.at === "number" && Date.now() - stored.at < ALERT_LIFE_MS
    ? ({ ...stored, id } as SentAlert)
    : undefined;
}

/** The oldest first. */
export function sentAlerts(home: Home): SentAlert[] {
  const ids = listFolder(folderOf(home)).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
  return ids.flatMap((id) => readSentAlert(home, id) ?? []).sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
}

export function saveSentAlert(home: Home, alert: SentAlert): void {
  replaceFile(fileOf(home, alert.id), JSON.stringify({ ...alert, v: FORMAT }));
}

/** Under a lock, since a button may be pressed before its sender has heard back from the server. */
export function updateSentAlert(home: Home, id: string, change: (alert: SentAlert) => Partial<SentAlert>): void {
  // Taking the lock would make the state directory anew if it has been deleted.
  if (!readSentAlert(home, id)) return;
  withLock(join(home.state, "locks", "alerts"), () => {
    const alert = readSentAlert(home, id);
    if (alert) saveSentAlert(home, { ...alert, ...change(alert) });
  });
}

export function markButtons(home: Home, id: string, state: Buttons["state"]): void {
  updateSentAlert(home, id, ({ buttons }) =>
    buttons && buttons.state !== "used" ? { buttons: { ...buttons, state } } : {},
  );
}

/** The alerts whose buttons may yet be pressed. */
export function awaitingReply(home: Home): (SentAlert & { buttons: Buttons })[] {
  const { ntfy } = home.config.alerts;
  if (ntfy === undefined) return [];
  return sentAlerts(home).flatMap(({ buttons, ...alert }) =>
    buttons?.state === "waiting" && buttons.since !== undefined && buttons.url === ntfy ? [{ ...alert, buttons }] : [],
  );
}

/** Whether the user has been told of this stop, or is just being told, so that it is worth waiting for their answer. */
export function isAlerted(home: Home, stop: { id: string; at: number }): boolean {
  if (!hasAlerts(home.config.alerts)) return false;
  const own = readSentAlert(home, stop.id);
  if (own?.delivery === "sent" || own?.delivery === "failed") return own.delivery === "sent";
  if (Math.abs(Date.now() - stop.at) < SENDING_MS) return true;
  if (own?.delivery === "sending") return false;
  // A stop without a message of its own, such as a second at one day's limit, is spoken for by the last that went out.
  return sentAlerts(home).findLast(({ delivery }) => delivery === "sent" || delivery === "failed")?.delivery === "sent";
}
