import { createVSIX } from "@vscode/vsce";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./lib/run.mjs";

const read = (file) => readFileSync(join(ROOT, file), "utf8");

/**
 * An extension's page takes images and links from the web only, and vsce points ours at the manifest's `repository`.
 * Without one they would show as broken, so the page goes without them.
 */
function pageWithoutLinks() {
  const readmePath = "dist/page.md";
  const page = read("README.md")
    .replace(/^!\[.*\]\(media\/.*\)\n\n/gm, "")
    .replace(/\[([^\]]*)\]\(([\w/-]+\.md)(#[\w-]+)?\)/g, (_, text, file, part) => (part ? text : `\`${file}\``));
  writeFileSync(join(ROOT, readmePath), page);
  return { readmePath, allowMissingRepository: true };
}

await import("./build.mjs");
await createVSIX({
  cwd: ROOT,
  packagePath: join(ROOT, "agent-brake.vsix"),
  dependencies: false,
  ...(JSON.parse(read("package.json")).repository ? {} : pageWithoutLinks()),
});
