// The command loads this first. Under a Node that is too old, it runs the command on one that works, and exits.
import { spawnSync } from "node:child_process";
import { nodeOnPath, notedRuntimes, workingNode } from "../store/installation/runtimes";
import { logFault } from "../store/presence/faults";
import { openHome } from "../store/settings/home";
import { OLDEST_NODE } from "../store/version";
import { EXIT } from "./exit";

function runOnNewerNode(args: string[]): number {
  const home = openHome();
  const { node, editor } = notedRuntimes(home);
  const newer = workingNode(home, node) ?? nodeOnPath(home);
  const runtime = newer ?? editor;
  if (runtime) {
    const env = newer ? process.env : { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
    return spawnSync(runtime, [__filename, ...args], { env, stdio: "inherit" }).status ?? EXIT.failed;
  }
  const message = `Node.js ${OLDEST_NODE} or later is needed, and ${process.execPath} is ${process.version}`;
  if (args[0] === "hook") {
    logFault(home.root, message);
    return 0;
  }
  process.stderr.write(`brake: ${message}\n`);
  return EXIT.failed;
}

if (parseInt(process.versions.node) < OLDEST_NODE) process.exit(runOnNewerNode(process.argv.slice(2)));
