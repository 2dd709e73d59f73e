import { createVSIX } from "@vscode/vsce";
import { join } from "node:path";
import { ROOT } from "./lib/run.mjs";

await import("./build.mjs");
await createVSIX({
  cwd: ROOT,
  packagePath: join(ROOT, "agent-brake.vsix"),
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
