// The hook's own bundle, called as `hook AGENT`. It loads nothing that a hook does not need.
import type { LoadGate } from "../features/gate/ruling";
import { runHook } from "../features/live/hook";
import { readInput, writeOutput } from "./stdio";

// eslint-disable-next-line @typescript-eslint/no-require-imports -- a bundle of its own, which few calls need
const loadGate: LoadGate = () => Promise.resolve(require("./gate.js") as Awaited<ReturnType<LoadGate>>);

runHook(process.argv[3] ?? "", readInput, writeOutput, loadGate).catch(() => process.exit(0));
