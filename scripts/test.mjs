// Arguments go to mocha, as in `npm test -- test/cli/record.test.ts`.
import { spawnSync } from "node:child_process";
import { prepare } from "./lib/prepare.mjs";
import { ROOT } from "./lib/run.mjs";

const { env, missing } = await prepare();
const chosen = process.argv.slice(2);
// Two files at a time: one mostly waits for an editor or an agent, and more would starve a machine with two cores.
const all = ["test/**/*.test.ts", "--parallel", "--jobs", "2"];
const files = chosen.some((arg) => arg.startsWith("test")) ? [] : all;
const { status } = spawnSync(process.execPath, ["node_modules/mocha/bin/mocha.js", ...files, ...chosen], {
  cwd: ROOT,
  env,
  stdio: "inherit",
});
for (const line of missing) console.error(line);
const incomplete = missing.length > 0 && process.env.CI === "true";
if (incomplete) console.error("Under CI=true, a test that could not run is a failure.");
process.exit(incomplete ? 1 : (status ?? 1));
