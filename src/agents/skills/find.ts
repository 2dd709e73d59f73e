import { basename, dirname, join } from "node:path";
import { errorCode } from "../../system/files";
import { walk } from "../../system/disk/walk";

const SUPPORT = new Set(["references", "templates", "scripts", "assets"]);

/** The folder of every skill under a folder. Links are followed, as agents follow them. */
export function skillsUnder(root: string, onDenied?: (problem: string) => void): string[] {
  const skips = (name: string, inSkill: boolean): boolean => name === ".github" || (inSkill && SUPPORT.has(name));
  // A link must not hide the skill that it points to.
  const visits = [...walk([root], { revisit: true, skips })];
  for (const { file, error, problem = "" } of visits)
    if (error && !["ENOENT", "ELOOP", "ENOTDIR"].includes(errorCode(error) ?? "")) onDenied?.(`${file} ${problem}`);
  return visits
    .filter(({ file }) => basename(file) === "SKILL.md" && file !== join(root, "SKILL.md"))
    .map(({ file }) => dirname(file))
    .sort();
}
