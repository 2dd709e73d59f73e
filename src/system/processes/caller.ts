import { writeSync } from "node:fs";
import { errorCode } from "../files";
import { agentProcess, hasExited } from "./processes";

/** The program that started this hook, and waits for its reply. */
export class ParentProcess {
  private readonly parent = process.ppid;

  /** Windows goes on naming a parent that has exited. */
  hasExited(): boolean {
    return process.platform === "win32" ? hasExited(agentProcess(this.parent)) : process.ppid !== this.parent;
  }

  /**
   * On Windows our parent is cmd.exe, which outlives an agent that is killed. Only a write tells that nobody reads our
   * output any more, and a space does no harm before the JSON of a reply.
   */
  hasHungUp(): boolean {
    if (process.platform !== "win32") return false;
    try {
      writeSync(1, " ");
      return false;
    } catch (error) {
      return errorCode(error) !== "EAGAIN";
    }
  }
}
