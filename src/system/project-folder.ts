import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { realPath } from "./files";

/**
 * The repository that a folder is in, or else the folder itself. A repository of the user's whole home holds their
 * dotfiles, and is no project.
 */
export function projectFolder(cwd: string, userHome: string): string {
  const [start, home] = [realPath(cwd), realPath(userHome)];
  for (let folder = start; folder !== home && folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, ".git"))) return folder;
  return start;
}
