// Runs the slow proofs in stress/, or those named, as in `npm run stress -- load`.
import { join } from "node:path";
import { prepare } from "./lib/prepare.mjs";
import { run } from "./lib/run.mjs";
import { fromConda } from "./lib/tools.mjs";
import { wine } from "./lib/wine.mjs";

/** VS Code 1.99, our floor. */
const OLDEST = "4.99.4";

const { env, missing } = await prepare();
const oldest = fromConda(`code-server-${OLDEST}`, `code-server=${OLDEST}`);
if (oldest) env.TEST_OLDEST_CODE_SERVER = join(oldest, "bin", "code-server");
else missing.push("Skipped VS Code 1.99: install micromamba.");
const chosen = process.argv.slice(2);
try {
  if (chosen.length === 0 || chosen.some((name) => name.startsWith("windows"))) Object.assign(env, wine());
} catch (error) {
  missing.push(`Skipped the runs under Wine: ${error.message}`);
}
const files = (chosen.length > 0 ? chosen : ["*"]).map((name) => `stress/${name}.stress.ts`);
try {
  run(process.execPath, ["node_modules/mocha/bin/mocha.js", "--timeout", "900000", ...files], { env });
} catch {
  process.exitCode = 1;
}
for (const line of missing) console.error(line);
