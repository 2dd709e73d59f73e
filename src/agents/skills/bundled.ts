import { dirname, join } from "node:path";
import { setups } from "..";
import type { Home } from "../../store/settings/home";
import { exists } from "../../system/disk/tree";
import { hostOf } from "../learning/files";
import { nameOf } from "./name";

/** Whether a skill came with its agent, and that agent's own records prove it unchanged. */
export function isAsShipped(folder: string, home: Home): boolean {
  const agent = hostOf(folder, home);
  const records = agent && setups("skillRecords").get(agent.id);
  if (!records) return false;
  for (let root = dirname(folder); root !== dirname(root); root = dirname(root)) {
    if (!agent.folder?.skillsMarks?.some((mark) => exists(join(root, mark)))) continue;
    try {
      return records.open(root)(nameOf(folder), folder, false).modified === false;
    } catch {
      // What cannot be read proves nothing, and the check of that file says why.
      return false;
    }
  }
  return false;
}
