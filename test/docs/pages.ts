import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/sandbox";

export const read = (file) => readFileSync(join(ROOT, file), "utf8");
export const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

/** What the pattern's first group takes, in each match. */
export const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

export const READMES = ["README.md", "README.zh-CN.md"];
export const PAGES = [...READMES, "CHANGELOG.md", ...filesIn("docs"), ...filesIn("media/walkthrough")];

export function sectionOf(file, heading) {
  return read(file).split(`\n## ${heading}\n`)[1].split("\n## ")[0];
}

export const pagesLinkedIn = (text) => all(text, /\]\((docs\/[\w-]+\.md)/g);
