import { createVSIX } from "@vscode/vsce";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.mjs";

// VS Code takes the pictures and links of an extension's page from the web only, so they need the project's address.

/** Where GitHub and GitLab serve a repository's pages and pictures. */
function pageWithLinks(repository) {
  if (!/^https:\/\/[^/]+\/./.test(repository))
    throw new Error(`The repository must be an address such as https://github.com/OWNER/NAME, not ${repository}.`);
  const address = repository.replace(/(\.git)?\/*$/, "");
  return { baseContentUrl: `${address}/blob/HEAD`, baseImagesUrl: `${address}/raw/HEAD` };
}

/** Without an address they would show as broken, so the page goes without them. */
function pageWithoutLinks() {
  const readmePath = "dist/page.md";
  const page = readFileSync(join(ROOT, "README.md"), "utf8")
    .replace(/^!\[.*\]\(media\/.*\)\n\n/gm, "")
    .replace(/\[([^\]]*)\]\(([\w/.-]+\.md)(#[\w-]+)?\)/g, "$1 (`$2`)");
  writeFileSync(join(ROOT, readmePath), page);
  return { readmePath };
}

/** Packs what has been built. */
export function writeVsix(packagePath, repository) {
  const page = repository === undefined ? pageWithoutLinks() : pageWithLinks(repository);
  return createVSIX({ cwd: ROOT, packagePath, dependencies: false, allowMissingRepository: true, ...page });
}
