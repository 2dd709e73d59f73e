// Runs one tier of tests: the files named *.test.ts, which need only Node, or those named *.e2e.ts.
// Files and folders choose among them, and other arguments go to mocha: `npm test -- test/cli --grep budget`.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { prepare } from "./lib/prepare.mjs";
import { ROOT } from "./lib/run.mjs";

const [tier, ...args] = process.argv.slice(2);
const isPath = (arg) => resolve(ROOT, arg).startsWith(join(ROOT, "test")) && existsSync(resolve(ROOT, arg));

function testsAt(path) {
  if (statSync(path).isFile()) return [path];
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith(`.${tier}.ts`));
  return names.sort().map((name) => join(path, name));
}

const unknown = args.find((arg) => arg.endsWith(".ts") && !isPath(arg));
const paths = args.some(isPath) ? args.filter(isPath) : ["test"];
const files = paths.flatMap((path) => testsAt(resolve(ROOT, path)));
if (unknown || files.length === 0) {
  console.error(unknown ? `There is no test file ${unknown}.` : `There is no *.${tier}.ts in ${paths.join(" or ")}.`);
  process.exit(1);
}

const { env, missing } = await prepare(files);
// More than two files at a time would starve a machine with two cores.
const parallel = files.length > 3 ? ["--parallel", "--jobs", "2"] : [];
const mocha = ["node_modules/mocha/bin/mocha.js", ...files, ...parallel, ...args.filter((arg) => !isPath(arg))];
const { status } = spawnSync(process.execPath, mocha, {
  cwd: ROOT,
  env: { ...env, TEST_ON_THREADS: "1" },
  stdio: "inherit",
});
for (const line of missing) console.error(line);
const incomplete = missing.length > 0 && process.env.CI === "true";
if (incomplete) console.error("Under CI=true, a test that could not run is a failure.");
process.exit(incomplete ? 1 : (status ?? 1));
