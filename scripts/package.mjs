// Builds agent-brake.vsix. To publish it: npm run package -- --repository https://github.com/OWNER/NAME
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "./lib/run.mjs";
import { writeVsix } from "./lib/vsix.mjs";

const { values, positionals } = parseArgs({ options: { repository: { type: "string" } }, allowPositionals: true });
await import("./build.mjs");
await writeVsix(join(ROOT, "agent-brake.vsix"), values.repository ?? positionals[0]);
