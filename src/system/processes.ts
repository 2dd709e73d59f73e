import { readlinkSync } from "node:fs";
import type { Origin } from "../brake/entry";
import { fingerprint } from "../text/fingerprint";
import { errorCode, readText } from "./files";

type AgentProcess = NonNullable<Origin["process"]>;

let scope: string | undefined;

/** Equal for two processes that see the same process ids. Only Linux has containers that share a folder but not those. */
function ownScope(): string {
  try {
    if (process.platform !== "linux") return process.platform;
    return (scope ??= fingerprint(
      `${readText("/proc/sys/kernel/random/boot_id") ?? ""}${readlinkSync("/proc/self/ns/pid")}`,
    ));
  } catch {
    return "";
  }
}

export function agentProcess(pid: number): AgentProcess | undefined {
  return Number.isInteger(pid) && pid > 1 && ownScope() ? { pid, scope: ownScope() } : undefined;
}

/** Whether this process's id means anything here. */
export function isLocal(agent: AgentProcess): boolean {
  return agent.scope === ownScope();
}

/** True only when that is certain. */
export function hasExited(agent: AgentProcess | undefined): boolean {
  if (!agent || !isLocal(agent)) return false;
  try {
    process.kill(agent.pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}
