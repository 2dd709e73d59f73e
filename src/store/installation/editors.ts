import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { name, publisher } from "../../../package.json";
import { fingerprint } from "../../text/fingerprint";
import { liveWindows } from "../presence/watchers";
import { listFolder, readText, refreshFile } from "../../system/files";
import type { Home } from "../settings/home";
import { asObject, asString, parseJson } from "../../system/json";
import { FORMAT } from "../version";

// Which editors have the extension. VS Code runs `vscode:uninstall` only when it next starts, if it ever does, so the
// hooks look for themselves. They look at an editor's whole extensions folder, which an update leaves as it is.

const ID = `${publisher}.${name}`;

function isOurs(entry: string): boolean {
  return entry.startsWith(ID) && /^-\d/.test(entry.slice(ID.length));
}

function recordsFolder(home: Home): string {
  return join(home.root, "editors");
}

/** A profile's list. The default profile's lies in the extensions folder. Undefined while it is missing or half written. */
function isListed(extensions: string): boolean | undefined {
  const list = readText(join(extensions, "extensions.json"))?.trimEnd();
  return list?.endsWith("]") ? list.includes(`"${ID}"`) : undefined;
}

/**
 * Notes the editor that these bundles are installed in. False if they are not an editor's. Only the extension knows
 * `profiles`, the folder that holds the editor's other profiles.
 */
export function noteEditor(home: Home, dist: string, profiles?: string): boolean {
  if (!isOurs(basename(dirname(dist)))) return false;
  const folder = dirname(dirname(dist));
  const file = join(recordsFolder(home), `${fingerprint(folder)}.json`);
  const noted = asObject(parseJson(readText(file)))?.profiles;
  const record = { v: FORMAT, folder, listed: isListed(folder) === true, profiles: profiles ?? noted };
  refreshFile(file, JSON.stringify(record));
  return true;
}

function isInOtherProfile(profiles: string | undefined): boolean {
  if (profiles === undefined) return false;
  const folders = listFolder(profiles).map((name) => join(profiles, name));
  return folders.some((folder) => existsSync(join(folder, "extensions.json")) && isListed(folder) !== false);
}

function hasExtension(home: Home, recordFile: string): boolean {
  const record = asObject(parseJson(readText(recordFile)));
  const folder = asString(record?.folder);
  if (folder === undefined) return false;
  const entries = listFolder(folder);
  // A container may share our folder but not the editor's.
  if (entries.length === 0) return liveWindows(home).length > 0;
  if (record?.listed === true && isListed(folder) === false && !isInOtherProfile(asString(record.profiles)))
    return false;
  const obsolete = entries.includes(".obsolete") ? asObject(parseJson(readText(join(folder, ".obsolete")))) : {};
  return entries.some((entry) => isOurs(entry) && !entry.endsWith(".vsctmp") && !obsolete?.[entry]);
}

export function isInAnyEditor(home: Home): boolean {
  return listFolder(recordsFolder(home)).some((entry) => hasExtension(home, join(recordsFolder(home), entry)));
}
