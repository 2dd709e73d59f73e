import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createFile, listFolder, modifiedAt, refreshFile, removeFile } from "../../system/files";
import type { Home } from "../settings/home";
import { binFolder } from "./launcher";
import { VERSION } from "../version";
import { t } from "../../text/l10n";

// The bundles of one build work only with each other, so each build has a folder of its own, which the launcher names.

const RUN_BY_LAUNCHER = /^(?!extension|timeline|uninstall).*\.(?:js|md|l10n\..*\.json)$/;
/** How long an old version is kept. A hook may be held for a day, and then load another bundle of its own version. */
const RETIRED_MS = 2 * 86_400_000;

export function versionsFolder(home: Home): string {
  return join(binFolder(home), "releases");
}

/** Copies the bundles in `dist`, or mends their copy, and returns the name of its folder. */
export function copyVersion(home: Home, dist: string): string {
  const names = listFolder(dist).filter((name) => RUN_BY_LAUNCHER.test(name));
  if (!names.includes("hook.js"))
    throw new Error(t("{value} is missing; install Agent Brake again", { value: join(dist, "hook.js") }));
  const files = names.sort().map((name) => ({ name, content: readFileSync(join(dist, name)) }));
  const digest = files.reduce((hash, { content }) => hash.update(content), createHash("sha1")).digest("hex");
  const version = `${VERSION}-${digest.slice(0, 8)}`;
  const folder = join(versionsFolder(home), version);
  for (const { name, content } of files) refreshFile(join(folder, name), content);
  // Otherwise a package.json further up could make Node take the bundles for ES modules.
  refreshFile(join(folder, "package.json"), '{ "type": "commonjs" }\n');
  removeFile(join(folder, "retired"));
  return version;
}

/** Marks every other version as retired, and deletes those that no hook can still be running. */
export function retireOthers(home: Home, current: string): void {
  for (const version of listFolder(versionsFolder(home)).filter((name) => /^\d/.test(name) && name !== current)) {
    const folder = join(versionsFolder(home), version);
    createFile(join(folder, "retired"), "");
    const age = Date.now() - (modifiedAt(join(folder, "retired")) ?? Infinity);
    if (age > RETIRED_MS) rmSync(folder, { recursive: true, force: true });
  }
}
