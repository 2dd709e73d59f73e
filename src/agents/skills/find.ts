import { readdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";

/** No agent loads a skill from these. */
const SKIPPED = new Set(
  ".git .github .hub .archive .curator_backups .venv venv node_modules site-packages __pycache__".split(" "),
);
const SUPPORT = new Set(["references", "templates", "scripts", "assets"]);

/** The folder of every skill under a folder. Links are followed, as agents follow them, and each folder is seen once. */
export function skillsUnder(root: string): string[] {
  const seen = new Set<string>();
  const visit = (folder: string, above: string): string[] => {
    try {
      const real = realpathSync.native(folder);
      // A link must not hide the skill that it points to, so only links and loops are cut short.
      const isLink = real !== join(above, basename(folder));
      if (isLink && seen.has(real)) return [];
      seen.add(real);
      const entries = readdirSync(folder, { withFileTypes: true });
      const isSkill = folder !== root && entries.some(({ name }) => name === "SKILL.md");
      const inner = entries.filter(
        (entry) => !entry.isFile() && !SKIPPED.has(entry.name) && !(isSkill && SUPPORT.has(entry.name)),
      );
      return [...(isSkill ? [folder] : []), ...inner.flatMap(({ name }) => visit(join(folder, name), real))];
    } catch {
      // A link to a file or to nothing, or a folder that we may not read, holds no skill.
      return [];
    }
  };
  return visit(root, "").sort();
}
