import { dirname, join } from "node:path";
import { setups } from "..";
import type { Home } from "../../store/settings/home";
import { exists } from "../../system/disk/tree";
import { hostOf } from "../learning/files";
import type { Provenance } from "./contracts";
import { nameOf } from "./name";

/** Where a skill came from, if it came with its agent or from its hub, and that agent's own records prove it unchanged. */
export function unchangedFrom(folder: string, home: Home): Provenance | undefined {
  const agent = hostOf(folder, home);
  const records = agent && setups("skillRecords").get(agent.id);
  if (!records) return undefined;
  for (let root = dirname(folder); root !== dirname(root); root = dirname(root)) {
    if (!agent.folder?.skillsMarks?.some((mark) => exists(join(root, mark)))) continue;
    try {
      const { modified, provenance } = records.open(root)(nameOf(folder), folder, false);
      return modified === false ? provenance : undefined;
    } catch {
      // What cannot be read proves nothing, and the check of that file says why.
      return undefined;
    }
  }
  return undefined;
}
