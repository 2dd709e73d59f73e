import { basename, dirname } from "node:path";
import { withoutBlock } from "../../agents/kit/marked-block";
import { changedUserFiles, removeIfEmpty, restoreUserFile } from "../../agents/kit/user-files";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";

/** Takes our instructions out of every project to which Add Instructions to Copilot has added them. */
export function removeProjectInstructions(home: Home): { notes: string[]; failures: string[] } {
  const [notes, failures] = [new Array<string>(), new Array<string>()];
  for (const file of changedUserFiles(home).filter((path) => basename(path) === "copilot-instructions.md")) {
    try {
      restoreUserFile(home, file, withoutBlock);
      removeIfEmpty(dirname(file));
      notes.push(`Our instructions are out of ${file}.`);
    } catch (error) {
      failures.push(`Our instructions could not be taken out of ${file}: ${messageOf(error)}`);
    }
  }
  return { notes, failures };
}
