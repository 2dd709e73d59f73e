import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Home } from "../settings/home";
import { launcherFile, programWord } from "./launcher";

/** How to type our command in this environment. Connecting an agent does not put it on PATH. */
export function brakeCommand(home: Home): string {
  const onPath = home.env.PATH?.split(delimiter).some((folder) => folder && existsSync(join(folder, "brake")));
  return onPath === true || !existsSync(launcherFile(home)) ? "brake" : programWord(launcherFile(home));
}
