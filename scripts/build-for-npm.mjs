// npm's `prepare` step. A global install from git, which is how pre-commit gets us, comes here with no packages to
// build with: npm has passed its --global on to the install that should have fetched them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installPackages, ROOT } from "./lib/run.mjs";

if (!existsSync(join(ROOT, "node_modules", "esbuild"))) installPackages();
await import("./build.mjs");
