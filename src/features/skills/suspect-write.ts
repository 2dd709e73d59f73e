import { basename } from "node:path";
import { skillFolderOf } from "../../agents/learning/files";
import type { SuspectWrite } from "../status/announce";
import type { Flag } from "./survey";

export function suspectWrite({ file, rule, text, mark, dangerous = false }: Flag): SuspectWrite {
  const folder = skillFolderOf(file);
  return { file, rule, found: text, mark, dangerous, skill: folder && basename(folder) };
}
