import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startErrandsOf } from "../../store/presence/alert";
import { logLastingFault } from "../../store/presence/faults";
import { readRun, RUN_VARIABLE, saveRun } from "../../store/presence/runs";
import type { Home } from "../../store/settings/home";
import { asObject, parseJson } from "../../system/json";
import { endTree, type Tree } from "../../system/processes/tree";
import { restoreSettings } from "./loans";
import { RunSessions } from "./sessions";

// If `brake run` is killed outright, its agent would go on with no clock, and our hooks would stay in its settings. So
// a second process waits on a pipe from the first, and clears up if that pipe breaks.

export const GUARD_COMMAND = "run-guard";
/** How long an agent has to end by itself, once it is asked to. */
export const PATIENCE_MS = 3000;

export interface Guard {
  watch(tree: Tree): void;
  dismiss(): Promise<void>;
}

/** `dist` is the folder that holds the running bundles. */
export function startGuard(home: Home, id: string, dist: string): Guard {
  const guard = spawn(process.execPath, [join(dist, "brake.js"), GUARD_COMMAND, id], {
    env: { ...home.env, [RUN_VARIABLE]: undefined },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  });
  const gone = once(guard, "exit").catch((error: unknown) => {
    logLastingFault(home.root, `the guard of a run could not start: ${String(error)}`);
  });
  guard.stdin.on("error", () => undefined);
  return {
    watch: (tree) => void guard.stdin.write(JSON.stringify(tree)),
    async dismiss() {
      guard.kill("SIGKILL");
      await gone;
    },
  };
}

/** What the guard's own process does. */
export async function guardRun(home: Home, id: string): Promise<void> {
  const tree = asObject(parseJson(await text(process.stdin))) as Tree | undefined;
  const run = readRun(home, id);
  if (run?.outcome) return;
  if (tree) await endTree(tree, PATIENCE_MS);
  if (run) {
    const sessions = new RunSessions(home, run);
    saveRun(home, { ...run, outcome: sessions.close(sessions.stops()[0]) });
  }
  startErrandsOf(home, id);
  for (const failure of restoreSettings(home)) logLastingFault(home.root, failure);
}
