// The hook's own bundle, called as `hook AGENT`. It loads nothing that a hook does not need.
import type { LoadGate } from "../features/gate/ruling";
import { runHook } from "../features/live/hook";
import { runBundle } from "./code-cache";
import { readInput, writeOutput } from "./stdio";

let gate: unknown;
const loadGate: LoadGate = () => Promise.resolve((gate ??= runBundle("gate")) as Awaited<ReturnType<LoadGate>>);

runHook(process.argv[3] ?? "", readInput, writeOutput, loadGate).catch(() => process.exit(0));
