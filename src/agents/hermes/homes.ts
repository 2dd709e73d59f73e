import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isWithin, listFolder, readText, replaceFile } from "../../system/files";
import { expandTilde, type Home } from "../../store/settings/home";
import { asArray, asObject, asString, parseJson } from "../../system/json";
import { FORMAT } from "../../store/version";

/** The home that Hermes would use if it were started from here: HERMES_HOME, or else the one that we know. */
export function chosenHome({ env, user, hermes }: Home): string {
  return env.HERMES_HOME?.trim() ? expandTilde(env.HERMES_HOME, user) : hermes;
}

/** A home and its profiles, each of which has a configuration and plugins of its own. A profile stands alone. */
export function withProfiles(hermes: string): string[] {
  if (basename(dirname(hermes)) === "profiles") return [hermes];
  const folder = join(hermes, "profiles");
  const names = listFolder(folder).filter((name) => /^[a-z0-9][a-z0-9_-]{0,63}$/.test(name));
  return [hermes, ...names.map((name) => join(folder, name)).filter((profile) => existsSync(join(profile, "/")))];
}

/** The profile that a plain `hermes` starts in. */
export function activeHome(home: Home): string {
  const root = chosenHome(home);
  const profile = join(root, "profiles", readText(join(root, "active_profile"))?.trim() ?? "");
  return withProfiles(root).includes(profile) ? profile : root;
}

function listFile(home: Home): string {
  return join(home.root, "hermes-homes.json");
}

/** Every home that may hold our plugin, since HERMES_HOME need not be the same at each `connect`. */
export function knownHomes(home: Home): string[] {
  const connected = asArray(asObject(parseJson(readText(listFile(home))))?.homes).flatMap(
    (path) => asString(path) ?? [],
  );
  return [...new Set([...withProfiles(home.hermes), ...withProfiles(chosenHome(home)), ...connected])];
}

/** The home or profile that a file is in. */
export function homeOfFile(file: string, home: Home): string | undefined {
  return knownHomes(home).findLast((folder) => isWithin(folder, file));
}

/** Each profile has memories and skills of its own. */
export function isOfOtherProfile(file: string, home: Home): boolean {
  const own = homeOfFile(file, home);
  return own !== undefined && own !== activeHome(home);
}

export function rememberHomes(home: Home, homes: string[]): void {
  replaceFile(listFile(home), JSON.stringify({ v: FORMAT, homes }));
}
