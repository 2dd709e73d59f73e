import type { Home } from "../store/settings/home";
import { withBlock } from "./kit/marked-block";
import { changeUserFile, readUserFile } from "./kit/user-files";

/** Copilot has no import, so this is a copy. Doing it again brings the copy up to date. */
export function addToCopilot(home: Home, file: string, instructions: string): void {
  changeUserFile(home, file, withBlock(readUserFile(file), instructions), 0o644);
}
