import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readText, refreshFile } from "../../system/files";
import { asObject, asString, parseJson } from "../../system/json";
import { findProgram } from "../../system/processes/programs";
import type { Home } from "../settings/home";
import { binFolder, NODE_TEST, type Runtimes } from "./launcher";

// The `node` on an agent's PATH changes from folder to folder. It may be too old, or a version manager's shim that
// fails there. So the launcher names programs that are known to work.

const TEST_TIMEOUT_MS = 3000;

function runtimesFile(home: Home): string {
  return join(binFolder(home), "runtimes.json");
}

/** The programs that were recorded as able to run us, and that still exist. */
function notedRuntimes(home: Home): Runtimes {
  const noted = asObject(parseJson(readText(runtimesFile(home))));
  const ifThere = (path: string | undefined): string | undefined => (path && existsSync(path) ? path : undefined);
  return { node: ifThere(asString(noted?.node)), editor: ifThere(asString(noted?.editor)) };
}

/** The real program behind this one, which may be a shim, if it is a Node that can run us. */
function workingNode(home: Home, program: string | undefined): string | undefined {
  if (!program) return undefined;
  const env = { ...home.env, NODE_OPTIONS: "" };
  const options = { env, encoding: "utf8", timeout: TEST_TIMEOUT_MS, windowsHide: true } as const;
  const { status, stdout } = spawnSync(program, ["-p", `${NODE_TEST}; process.execPath`], options);
  return status === 0 ? stdout.trim() : undefined;
}

function nodeOnPath(home: Home): string | undefined {
  for (const folder of new Set(home.env.PATH?.split(delimiter))) {
    const node = workingNode(home, findProgram("node", { PATH: folder }));
    if (node) return node;
  }
  return undefined;
}

/** Notes the program that runs us. A real Node starts quicker than an editor does, so an editor looks for one. */
export function noteRuntimes(home: Home): Runtimes {
  const noted = notedRuntimes(home);
  const runtimes = process.versions.electron
    ? { node: noted.node ?? nodeOnPath(home), editor: process.execPath }
    : { node: process.execPath, editor: noted.editor };
  refreshFile(runtimesFile(home), JSON.stringify(runtimes));
  return runtimes;
}
