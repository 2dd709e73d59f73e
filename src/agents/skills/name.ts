import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { declaredName } from "../../learning/markdown/frontmatter";
import { SIZE_LIMIT } from "../../learning/subject";
import { Page } from "../../learning/markdown/page";
import { decode } from "../../system/reading/decode";

/** The name that a skill declares, or else its folder's. */
export function nameOf(folder: string): string {
  try {
    const file = join(folder, "SKILL.md");
    const stats = statSync(file);
    const text = stats.isFile() && stats.size <= SIZE_LIMIT ? decode(readFileSync(file)) : "";
    return declaredName(new Page(text.slice(0, 4000), { kind: "skill" })) ?? basename(folder);
  } catch {
    return basename(folder);
  }
}
