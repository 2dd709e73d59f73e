import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { changedByShell } from "../../agents/kit/shell-writes";
import type { PlannedCall } from "../../agents/learning/calls";
import type { Write } from "../../agents/learning/writes";
import { canStopAgent } from "../../brake/presets";
import { binFolder } from "../../store/installation/launcher";
import { counterFolders } from "../../store/named/counter-files";
import { blacklistFile } from "../../store/settings/blacklist-file";
import type { Home } from "../../store/settings/home";
import { instructionsPlaces } from "../../store/settings/instructions-file";
import { lastGoodFile } from "../../store/settings/load-config";
import { isWithin } from "../../system/files";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import type { Objection } from "./ruling";
import { type ProjectHome, PROJECT_FILES } from "../../store/settings/project";
import { trustFile } from "../../store/settings/acceptance";

/** The files and folders by which an agent could loosen the brake. */
function guarded(home: ProjectHome): string[] {
  const accepted = (home.projects ?? []).flatMap((project) =>
    project.accepted ? Object.values(PROJECT_FILES).map((file) => join(project.folder, file)) : [],
  );
  const files = [
    home.configFile,
    lastGoodFile(home.configFile),
    blacklistFile(home),
    trustFile(home),
    ...accepted,
    ...instructionsPlaces(home),
  ];
  return [home.state, ...files, ...counterFolders(home), binFolder(home)];
}

/** The path with its symbolic links resolved. The file need not exist yet. */
function real(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
}

function addedBy({ before = "", after }: Write): string[] {
  return after.split("\n").filter((line) => !before.includes(line));
}

export function toOwnFiles(home: Home, call: PlannedCall, writes: Write[]): Objection[] {
  const places = guarded(home);
  const [ours] = [
    ...places.filter((place) => writes.some(({ file }) => isWithin(real(place), real(file)))),
    ...changedByShell(call.line ?? "", call.cwd, home, [...places, ...places.map(real)]),
  ];
  if (ours === undefined) return [];
  return [
    {
      effect: canStopAgent(home.config) ? "ask" : "flag",
      rule: "settings",
      key: fingerprint(JSON.stringify({ ...call.args, description: undefined })),
      target: basename(ours) === "brake" ? "counts" : basename(ours),
      found: excerpt(call.line ?? writes.flatMap(addedBy).join(" ")),
      advice: "These are the brake's own files, which are for the user to change.",
    },
  ];
}
