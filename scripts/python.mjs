// Runs ruff or mypy, from conda-forge or else from PATH.
import { join } from "node:path";
import { onPath, run } from "./lib/run.mjs";
import { fromConda } from "./lib/tools.mjs";

const [tool, ...args] = process.argv.slice(2);
const conda = fromConda("python-tools", "ruff=0.16", "mypy=1.20");
const program = conda ? join(conda, "bin", tool) : onPath(tool);
if (!program) throw new Error(`${tool} is needed for the Hermes plugin. Install it, or install micromamba.`);
run(program, args);
