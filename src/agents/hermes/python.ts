import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Home } from "../../store/settings/home";
import { findProgram } from "../../system/programs";
import { knownHomes } from "./homes";

/** The Python that Hermes runs on is in its installer's folder, or beside its program. */
export function ownPythons(home: Home): string[] {
  const [scripts, python] = process.platform === "win32" ? ["Scripts", "python.exe"] : ["bin", "python3"];
  const program = findProgram("hermes", home.env);
  const folders = [
    ...knownHomes(home).map((hermes) => join(hermes, "hermes-agent", "venv", scripts)),
    ...(program ? [dirname(realpathSync(program))] : []),
  ];
  return folders.map((folder) => join(folder, python)).filter(existsSync);
}
