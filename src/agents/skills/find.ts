import { basename, dirname, join } from "node:path";
import { walk } from "../../system/walk";

const SUPPORT = new Set(["references", "templates", "scripts", "assets"]);

/** The folder of every skill under a folder. Links are followed, as agents follow them. */
export function skillsUnder(root: string): string[] {
  const skips = (name: string, inSkill: boolean): boolean => name === ".github" || (inSkill && SUPPORT.has(name));
  // A link must not hide the skill that it points to.
  return [...walk([root], { revisit: true, skips })]
    .filter(({ file }) => basename(file) === "SKILL.md" && file !== join(root, "SKILL.md"))
    .map(({ file }) => dirname(file))
    .sort();
}
