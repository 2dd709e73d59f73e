import { spawn, spawnSync } from "node:child_process";
import { ALERT_VARIABLE, type Alert } from "../../store/presence/alert";
import type { Home } from "../../store/settings/home";
import { errorCode, messageOf } from "../../system/files";
import { excerpt } from "../../text/excerpt";
import { asUser } from "../../agents/caller";

const SECONDS = 10;
const KEPT_OUTPUT = 1000;

/** The program is often a shell, and what hangs is something that it started. It leads a process group of its own. */
function killWithChildren(pid: number): void {
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    else process.kill(-pid, "SIGKILL");
  } catch (error) {
    if (errorCode(error) !== "ESRCH") throw error;
  }
}

/** Runs the user's `onStop` program, without a shell. Resolves to what went wrong, if anything did. */
export function runOnStop(home: Home, command: readonly string[], message: Alert): Promise<string | undefined> {
  const [program = "", ...args] = command;
  const env = { ...asUser(home.env), [ALERT_VARIABLE]: undefined, ELECTRON_RUN_AS_NODE: undefined };
  const running = new Promise<string | undefined>((settle) => {
    // In the user's home, so that a project's files cannot stand in for the program.
    const options = { cwd: home.user, env, windowsHide: true, detached: process.platform !== "win32" };
    const child = spawn(program, args, { ...options, stdio: ["pipe", "ignore", "pipe"] });
    let complaint = "";
    const finish = (failure: string | undefined): void => {
      clearTimeout(timer);
      // A child that it left behind may keep the pipe open.
      child.stderr.destroy();
      settle(failure && `${failure}${complaint.trim() ? `: ${excerpt(complaint)}` : ""}`);
    };
    const timer = setTimeout(() => {
      if (child.pid !== undefined) killWithChildren(child.pid);
      finish(`did not finish in ${SECONDS} seconds`);
    }, SECONDS * 1000);
    child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint = (complaint + text).slice(-KEPT_OUTPUT)));
    child.on("error", (error) => finish(errorCode(error) === "ENOENT" ? "was not found" : `failed (${error.message})`));
    child.on("exit", (status) => status === 0 && finish(undefined));
    child.on("close", (status, signal) => finish(signal ? `was ended by ${signal}` : `exited with ${String(status)}`));
    // A program need not read its input.
    child.stdin.on("error", () => undefined).end(`${JSON.stringify(message)}\n`);
  });
  return running
    .catch((error: unknown) => `could not be started (${messageOf(error)})`)
    .then((failure) => failure && `the onStop program ${excerpt(program, 80)} ${failure}`);
}
