import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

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

/** The variables with which a process was started. Only Linux tells, and only of the user's own processes. */
export function environmentOf(pid: number): Record<string, string> {
  try {
    const variables = readFileSync(`/proc/${pid}/environ`, "utf8").matchAll(/([^=\0]+)=([^\0]*)/g);
    return Object.fromEntries([...variables].map(([, name = "", value = ""]) => [name, value]));
  } catch {
    return {};
  }
}
