// The hook's own bundle, called as `hook AGENT`. It loads nothing that a hook does not need.
import { runHook } from "../app/hook";
import { readInput, writeOutput } from "./stdio";

runHook(process.argv[3] ?? "", readInput)
  .then(writeOutput)
  .catch(() => process.exit(0));
