import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setups } from "../../agents";
import { interest } from "../../agents/interest";
import { isShippedPlugin } from "../../agents/kit/shipped-plugin";
import { configSchema } from "../../store/settings/config-schema";
import { logFault } from "../../store/presence/faults";
import { createFile, listFolder, messageOf, readText, refreshFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { binFolder, launcherFile, posixLauncher } from "../../store/installation/launcher";
import { withLock } from "../../system/disk/lock";
import { copyVersion, retireOthers } from "../../store/installation/versions";
import { FORMAT, VERSION } from "../../store/version";
import { noteRuntimes } from "../../store/installation/runtimes";
import { offerToPowerShell, writeWindowsLaunchers } from "../../store/installation/windows-launcher";
import { viewsOf } from "../../agents/views";

const DEFAULT_CONFIG_TEXT = `// Agent Brake's settings. A change applies from the next event, with no restart.
// Completion lists every setting with its default.
{
  "$schema": "./config.schema.json",
  "version": ${FORMAT},
  "enabled": true
}
`;

/** Creates `config.json` unless it exists, with its schema beside it, and returns its path. */
export function ensureConfig(home: Home): string {
  refreshFile(join(home.root, "config.schema.json"), configSchema());
  createFile(home.configFile, DEFAULT_CONFIG_TEXT);
  return home.configFile;
}

function versionFile(home: Home): string {
  return join(binFolder(home), "version");
}

function installedVersion(home: Home): string | undefined {
  return readText(versionFile(home))?.trim();
}

/** Above 0 if the installed version is newer than ours. */
function lead(installed: string): number {
  // The first comparison by locale loads tables, which takes longer than most commands do.
  if (installed === VERSION) return 0;
  return /^\d+\.\d+\.\d+/.test(installed) ? installed.localeCompare(VERSION, "en", { numeric: true }) : -1;
}

/** Renews the plugins and hook lines that the agents have, wherever they were connected. */
function upgradeConnections(home: Home): void {
  for (const [agent, connector] of setups("connector")) {
    const problems = viewsOf(home, agent).flatMap((view) => connector.upgrade?.(view) ?? []);
    for (const problem of new Set(problems)) logFault(home.root, problem);
  }
}

/**
 * Copies the bundles from `dist` and points the launcher at them, unless a newer version is there. The launcher is
 * replaced in one step, so a hook runs the old release or the new, and never a part of each.
 */
export function installLauncher(home: Home, dist: string): void {
  const bin = binFolder(home);
  const isNew = withLock(join(bin, "lock"), () => {
    const installed = installedVersion(home);
    if (lead(installed ?? "") > 0) return false;
    const versionName = copyVersion(home, dist);
    for (const name of listFolder(dist).filter(isShippedPlugin))
      refreshFile(join(bin, name), readFileSync(join(dist, name)));
    const runtimes = noteRuntimes(home);
    refreshFile(launcherFile(home, "linux"), posixLauncher(home, versionName, runtimes, interest(home)), 0o700);
    if (process.platform === "win32") writeWindowsLaunchers(home, versionName, runtimes);
    if (installed !== undefined && installed !== VERSION) upgradeConnections(home);
    // Last, so that an upgrade that was cut short is made again.
    refreshFile(versionFile(home), `${VERSION}\n`);
    retireOthers(home, versionName);
    return installed !== VERSION;
  });
  if (isNew && process.platform === "win32") offerToPowerShell(home);
}

/** An upgrade through npm runs no code of ours, so the next command does this. It never throws: the old hooks work. */
export function upgradeIfOlder(home: Home, dist: string): void {
  try {
    if (lead(installedVersion(home) ?? VERSION) < 0) installLauncher(home, dist);
  } catch (error) {
    logFault(home.root, `the hooks were not upgraded: ${messageOf(error)}`);
  }
}
