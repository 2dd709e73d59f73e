// The hook's own bundle, called as `hook AGENT`. It loads nothing that a hook does not need.
import type { LoadGate } from "../features/gate/ruling";
import { runHook } from "../features/live/hook";
import { runBundle } from "./code-cache";
import { readInput, writeOutput } from "./stdio";
import { tuneV8 } from "./v8-flags";

type Gate = Awaited<ReturnType<LoadGate>>;

const [agent = "", flag] = process.argv.slice(3);
let gate: Gate | undefined;

function openGate(): Gate {
  const isBeforeCall = flag === "--gate";
  const opened = runBundle("gate", isBeforeCall ? "call" : undefined) as Gate;
  // One write is a short text. To optimise the rules' long patterns for it would take most of the hook's time.
  if (isBeforeCall)
    tuneV8("--regexp-tier-up-ticks=0 --no-regexp-optimization", "--regexp-tier-up-ticks=1 --regexp-optimization");
  return opened;
}

runHook(agent, readInput, writeOutput, () => Promise.resolve((gate ??= openGate()))).catch(() => process.exit(0));
