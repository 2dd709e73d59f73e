import { readdirSync, readFileSync } from "node:fs";

/** The command lines of the living processes that have this sandbox's home. */
export function processesOf(sandbox) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const isOurs = readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${sandbox.home}\0`);
      return isOurs ? readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ") : [];
    } catch {
      return [];
    }
  });
}
