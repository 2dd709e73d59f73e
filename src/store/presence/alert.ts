import { join } from "node:path";
import { createFile, messageOf } from "../../system/files";
import type { Home } from "../settings/home";
import { logLastingFault } from "./faults";

/** What the user's `onStop` program reads on stdin. */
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
}

/** Carries the program and its alert to `on-stop.js`. */
export const ALERT_VARIABLE = "BRAKE_ALERT";

/** Starts the user's `onStop` program, once for each id. It does not wait for the program, and never throws. */
export function alert(home: Home, message: Alert): void {
  const command = home.config.onStop;
  if (command.length === 0) return;
  const fail = (error: unknown): void => logLastingFault(home.root, `onStop could not be started: ${messageOf(error)}`);
  try {
    if (!createFile(join(home.state, "shown", `${message.id}.alerted`), "")) return;
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- loading it up front would slow every hook
    const { spawn } = require("node:child_process") as typeof import("node:child_process");
    // A separate process runs the program, so that it can apply a timeout and log the result after this one has exited.
    const env = { ...home.env, ELECTRON_RUN_AS_NODE: "1", [ALERT_VARIABLE]: JSON.stringify({ command, message }) };
    const options = { env, detached: true, stdio: "ignore", windowsHide: true } as const;
    spawn(process.execPath, [join(__dirname, "on-stop.js")], options)
      .on("error", fail)
      .unref();
  } catch (error) {
    fail(error);
  }
}
