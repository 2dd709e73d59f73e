import { spawn, spawnSync } from "node:child_process";
import { ALERT_VARIABLE, type Alert } from "../../store/presence/alert";
import type { Home } from "../../store/settings/home";
import { errorCode, messageOf } from "../../system/files";
import { excerpt } from "../../text/excerpt";
import { asUser } from "../../agents/caller";
import { t } from "../../text/l10n";

export const ON_STOP_SECONDS = 10;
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
  const [file = "", ...args] = command;
  const program = excerpt(file, 80);
  const env = { ...asUser(home.env), [ALERT_VARIABLE]: undefined, ELECTRON_RUN_AS_NODE: undefined };
  const running = new Promise<string | undefined>((settle) => {
    // In the user's home, so that a project's files cannot stand in for the program.
    const options = { cwd: home.user, env, windowsHide: true, detached: process.platform !== "win32" };
    const child = spawn(file, args, { ...options, stdio: ["pipe", "ignore", "pipe"] });
    let complaint = "";
    const finish = (failure: string | undefined): void => {
      clearTimeout(timer);
      // A child that it left behind may keep the pipe open.
      child.stderr.destroy();
      settle(failure && `${failure}${complaint.trim() ? `: ${excerpt(complaint)}` : ""}`);
    };
    const timer = setTimeout(() => {
      if (child.pid !== undefined) killWithChildren(child.pid);
      finish(
        t("the onStop program {program} did not finish in {seconds} seconds", { program, seconds: ON_STOP_SECONDS }),
      );
    }, ON_STOP_SECONDS * 1000);
    child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint = (complaint + text).slice(-KEPT_OUTPUT)));
    child.on("error", (error) =>
      finish(
        errorCode(error) === "ENOENT"
          ? t("the onStop program {program} was not found", { program })
          : t("the onStop program {program} failed ({cause})", { program, cause: error.message }),
      ),
    );
    child.on("exit", (status) => status === 0 && finish(undefined));
    child.on("close", (status, signal) =>
      finish(
        signal
          ? t("the onStop program {program} was ended by {signal}", { program, signal })
          : t("the onStop program {program} exited with {status}", { program, status: String(status) }),
      ),
    );
    // A program need not read its input.
    child.stdin.on("error", () => undefined).end(`${JSON.stringify(message)}\n`);
  });
  return running.catch((error: unknown) =>
    t("the onStop program {program} could not be started ({cause})", { program, cause: messageOf(error) }),
  );
}
