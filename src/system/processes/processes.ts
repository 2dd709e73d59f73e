import { readFileSync, readlinkSync } from "node:fs";
import { execFileSync } from "node:child_process";
import type { Origin } from "../../brake/entry";
import { fingerprint } from "../../text/fingerprint";
import { errorCode, readText } from "../files";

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

const MAX_DEPTH = 20;

function parentOf(pid: number): number {
  try {
    if (process.platform === "linux")
      return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
    if (process.platform === "win32") return 0;
    return Number(execFileSync("ps", ["-o", "ppid=", "-p", String(pid)], { encoding: "utf8", timeout: 1000 }));
  } catch {
    return 0;
  }
}

/** A process and those above it, as far as they can be read. On Windows, the process alone. */
export function ancestorsOf(pid: number): number[] {
  const chain: number[] = [];
  for (let next = pid; next > 1 && chain.length < MAX_DEPTH; next = parentOf(next)) chain.push(next);
  return chain;
}

/** A process's command line. It is empty where that cannot be read, as on Windows. */
export function commandOf(pid: number): string {
  try {
    if (process.platform === "linux") return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
    if (process.platform === "win32") return "";
    return execFileSync("ps", ["-o", "args=", "-p", String(pid)], { encoding: "utf8", timeout: 1000 });
  } catch {
    return "";
  }
}

/** The variables with which a process was started. Only Linux tells, and only of the user's own processes. */
export function environmentOf(pid: number): Record<string, string> {
  try {
    const variables = readFileSync(`/proc/${pid}/environ`, "utf8").matchAll(/([^=\0]+)=([^\0]*)/g);
    return Object.fromEntries([...variables].map(([, name = "", value = ""]) => [name, value]));
  } catch {
    return {};
  }
}
