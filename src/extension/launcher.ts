import { delimiter } from "node:path";
import { installedVersion, installLauncher } from "../app/install";
import { binFolder } from "../store/launcher";
import type { Brake } from "./brake";

/** Once the launcher is installed, keeps it up to date and puts `brake` on PATH in new terminals. */
export function offerLauncher({ home, dist, context }: Brake): void {
  if (installedVersion(home) === undefined) return;
  installLauncher(home, dist);
  const variables = context.environmentVariableCollection;
  const addition = delimiter + binFolder(home);
  variables.description = "Puts the brake command on PATH";
  if (variables.get("PATH")?.value !== addition) variables.append("PATH", addition);
}
