import { spawn } from "node:child_process";
import { join } from "node:path";
import type { Origin, Stop } from "../../brake/entry";
import {
  createFile,
  listFolder,
  messageOf,
  modifiedAt,
  newId,
  readText,
  removeFile,
  replaceFile,
} from "../../system/files";
import { currentRun, isAlive, runFile } from "./runs";
import { hasAlerts } from "../settings/alerts";
import type { Home } from "../settings/home";
import { logLastingFault } from "./faults";
import { shownFolder } from "./notices";
import { awaitingReply, saveSentAlert } from "./sent-alerts";

// Alerts are sent, and replies awaited, by a process of their own: the courier. So no agent waits for the network.

/** What the user's `onStop` program reads on stdin, and what their webhook gets. */
export interface Alert {
  id: string;
  reason: string;
  /** Null for a named action. */
  agent: string | null;
  folder: string | null;
  action: string;
  error: string;
  /** A summary of the alert in a sentence or two, for a person. */
  text: string;
  /** The agent goes on by itself, so nobody need be woken. */
  quiet?: true | undefined;
}

export type Button = "continue" | "halt";

export type AlertedStop = Omit<Stop, "key" | "at" | "since">;

/** The facts of an alert. The courier words them, since a hook speaks only English. */
export type News =
  | { kind: "stop"; stop: AlertedStop; origin: Origin | undefined; quiet: Alert["quiet"] }
  | { kind: "dangerous-write"; file: string; found: string; origin: Origin | undefined }
  | { kind: "full-disk"; agent: string; error: string };

/** What the courier is to send. With nothing to send, it only listens for replies. */
export interface Errand {
  message?: { id: string; news: News };
  buttons?: Button[];
}

/** Carries the errand to `courier.js`. */
export const ALERT_VARIABLE = "BRAKE_ALERT";
/** The courier that listens for replies touches its file more often than this. */
const LISTENER_ALIVE_MS = 15_000;
const ON_STOP_ENDING = ".on-stop";

export function listenerFile(home: Home): string {
  return join(home.state, "listener");
}

export function hasListener(home: Home): boolean {
  return Math.abs(Date.now() - (modifiedAt(listenerFile(home)) ?? 0)) < LISTENER_ALIVE_MS;
}

/** This file is there from the moment that an alert is raised until the user's `onStop` program has ended. */
export function onStopFile(home: Home, id: string): string {
  return join(shownFolder(home), `${id}${ON_STOP_ENDING}`);
}

/** Whether the `onStop` program has yet to end for an alert that was raised since then. */
export function isOnStopDue(home: Home, since: number): boolean {
  const names = listFolder(shownFolder(home)).filter((name) => name.endsWith(ON_STOP_ENDING));
  return names.some((name) => (modifiedAt(join(shownFolder(home), name)) ?? 0) >= since);
}

/** Within a `brake run`, the errand is left for that process, since a stop ends all that the agent has started. */
function startCourier(home: Home, errand: string, fail: (error: unknown) => void): void {
  const run = currentRun(home)?.terms.id;
  if (run !== undefined && isAlive(home, run)) {
    replaceFile(join(runFile(home, run, "errands"), `${newId()}.json`), errand);
    return;
  }
  const env = { ...home.env, ELECTRON_RUN_AS_NODE: "1", [ALERT_VARIABLE]: errand };
  // It may stay for hours, and must not keep the agent's folder in use.
  const options = { env, cwd: home.user, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, [join(__dirname, "courier.js")], options)
    .on("error", fail)
    .unref();
}

function logUnsent(home: Home, error: unknown): void {
  logLastingFault(home.root, `an alert could not be sent: ${messageOf(error)}`);
}

/** Starts a courier for each errand that was left for this run. Never throws. */
export function startErrandsOf(home: Home, run: string): void {
  const fail = (error: unknown): void => logUnsent(home, error);
  const folder = runFile(home, run, "errands");
  try {
    for (const name of listFolder(folder).filter((one) => one.endsWith(".json"))) {
      const errand = readText(join(folder, name));
      removeFile(join(folder, name));
      if (errand !== undefined) startCourier(home, errand, fail);
    }
  } catch (error) {
    fail(error);
  }
}

/** Sends an alert wherever the user has asked for, once for each id. It does not wait for that, and never throws. */
export function alert(home: Home, id: string, news: News, buttons: Button[] = []): void {
  const { onStop, alerts } = home.config;
  if (onStop.length === 0 && !hasAlerts(alerts)) return;
  const fail = (error: unknown): void => logUnsent(home, error);
  try {
    if (!createFile(join(shownFolder(home), `${id}.alerted`), "")) return;
    if (onStop.length > 0) createFile(onStopFile(home, id), "");
    // A full disk takes no record of an alert, and that must not keep the news of it from being sent.
    if (hasAlerts(alerts) && news.kind !== "full-disk")
      saveSentAlert(home, { id, at: Date.now(), delivery: "sending" });
    startCourier(home, JSON.stringify({ message: { id, news }, buttons } satisfies Errand), fail);
  } catch (error) {
    fail(error);
  }
}

let revivedAt = 0;

/** Starts a courier if a button may yet be pressed and none listens, as after a restart of the machine. Never throws. */
export function keepListening(home: Home): void {
  if (home.config.alerts.ntfy === undefined || Math.abs(Date.now() - revivedAt) < LISTENER_ALIVE_MS) return;
  const fail = (error: unknown): void =>
    logLastingFault(home.root, `replies from your phone cannot be received: ${messageOf(error)}`);
  try {
    if (hasListener(home) || awaitingReply(home).length === 0) return;
    revivedAt = Date.now();
    startCourier(home, "{}", fail);
  } catch (error) {
    fail(error);
  }
}
