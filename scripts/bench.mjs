// Runs every benchmark in bench/, or those named, as in `npm run bench -- hook`.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { prepare } from "./lib/prepare.mjs";
import { ROOT, run } from "./lib/run.mjs";

const all = readdirSync(join(ROOT, "bench")).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const { env, missing } = await prepare(chosen.map((name) => join(ROOT, "bench", `${name}.bench.ts`)));
console.log(`\n${cpus().length} × ${cpus()[0].model}, ${process.platform}, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  run(process.execPath, ["--require", "tsx/cjs", `bench/${name}.bench.ts`], { env });
}
for (const line of missing) console.error(line);
