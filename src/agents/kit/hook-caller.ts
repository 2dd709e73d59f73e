import { readFileSync } from "node:fs";
import type { Origin } from "../../brake/entry";
import { agentProcess } from "../../system/processes/processes";

/** The process of an agent that does not give its id: the one that started this hook's shell. Only Linux tells cheaply. */
export function hookCaller(shared?: RegExp): Origin["process"] {
  if (process.platform !== "linux") return undefined;
  try {
    const stat = readFileSync(`/proc/${process.ppid}/stat`, "utf8");
    const pid = Number(/^\d+ \(\w*sh\) \S (\d+)/.exec(stat)?.[1]);
    // A process that serves many sessions says nothing about where this one runs, or whether it still does.
    return pid && !shared?.test(readFileSync(`/proc/${pid}/cmdline`, "utf8")) ? agentProcess(pid) : undefined;
  } catch {
    return undefined;
  }
}
