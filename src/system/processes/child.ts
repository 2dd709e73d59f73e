import { once } from "node:events";
import { isatty } from "node:tty";
import { spawn } from "cross-spawn";
import { errorCode, messageOf } from "../files";
import { UserError } from "../user-error";
import { signal, type Tree } from "./tree";
import { t } from "../../text/l10n";

const PASSED_ON: NodeJS.Signals[] =
  process.platform === "win32"
    ? ["SIGINT", "SIGBREAK", "SIGHUP"]
    : ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2"];
/** A terminal sends these to the child as well, and a second Ctrl+C often means "quit at once". */
const FROM_KEYBOARD: NodeJS.Signals[] = ["SIGINT", "SIGQUIT", "SIGBREAK"];
const ENDING: NodeJS.Signals[] = [...FROM_KEYBOARD, "SIGTERM", "SIGHUP"];

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/** A program that has our input and output as its own, and gets each of our signals once. */
export class Child {
  exit: Exit | undefined;
  /** Somebody has asked it to end, through us. */
  wasInterrupted = false;
  /** At a terminal it stays in our process group, which alone may use the keyboard. */
  private readonly sharesGroup = process.platform === "win32" || [0, 1, 2].some(isatty);
  private pid: number | undefined;
  private readonly listener = (name: NodeJS.Signals): void => this.passOn(name);

  /** From now until `dispose`, a signal does not end us. `mark` is `NAME=VALUE` of a variable that only it is given. */
  constructor(private readonly mark: string) {
    for (const name of PASSED_ON) process.on(name, this.listener);
  }

  async start([program = "", ...args]: readonly string[], env: NodeJS.ProcessEnv): Promise<void> {
    // Node makes a pipe non-blocking when it first writes to it, which the child, who shares it, must not meet.
    process.stderr.write("");
    const child = spawn(program, args, { env, stdio: "inherit", detached: !this.sharesGroup });
    this.pid = child.pid;
    child.on("exit", (code, name) => (this.exit = { code, signal: name }));
    // On Windows, a missing program is only known once cmd.exe has given up.
    child.on("error", () => (this.exit ??= { code: 1, signal: null }));
    await once(child, "spawn").catch((error: unknown) => {
      const cause = errorCode(error) === "ENOENT" ? t("there is no such program") : messageOf(error);
      throw new UserError(t("cannot start {program}: {cause}", { program, cause }));
    });
  }

  get tree(): Tree {
    return { root: this.exit ? undefined : this.pid, group: this.sharesGroup ? undefined : this.pid, mark: this.mark };
  }

  dispose(): void {
    for (const name of PASSED_ON) process.off(name, this.listener);
  }

  private passOn(name: NodeJS.Signals): void {
    this.wasInterrupted ||= ENDING.includes(name);
    const { root, group } = this.tree;
    if (root === undefined) return;
    if (group !== undefined) signal(-group, name);
    else if (!FROM_KEYBOARD.includes(name)) signal(root, name);
  }
}
