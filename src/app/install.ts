import { readFileSync } from "node:fs";
import { join } from "node:path";
import { configSchema } from "../store/config-schema";
import { createFile, listFolder, readText, replaceFile, unlessMissing } from "../store/files";
import type { Home } from "../store/home";
import { binFolder, launcherFile, posixLauncher, windowsLauncher } from "../store/launcher";
import { FORMAT, VERSION } from "../store/version";

const DEFAULT_CONFIG_TEXT = `// Agent Brake's settings. A change applies from the next event, with no restart.
// Completion lists every setting with its default.
{
  "$schema": "./config.schema.json",
  "version": ${FORMAT},
  "enabled": true
}
`;

function refresh(file: string, content: string | Buffer, mode?: number): void {
  if (!unlessMissing(() => readFileSync(file))?.equals(Buffer.from(content))) replaceFile(file, content, mode);
}

/** Creates `config.json` unless it exists, with its schema beside it, and returns its path. */
export function ensureConfig(home: Home): string {
  refresh(join(home.root, "config.schema.json"), configSchema());
  createFile(home.configFile, DEFAULT_CONFIG_TEXT);
  return home.configFile;
}

function versionFile(home: Home): string {
  return join(binFolder(home), "version");
}

export function installedVersion(home: Home): string | undefined {
  return readText(versionFile(home))?.trim();
}

/**
 * Copies the bundles from `dist` beside a launcher, unless a newer version is there. Each file is replaced in one
 * step, so that a hook that starts meanwhile runs the old one or the new.
 */
export function installLauncher(home: Home, dist: string): void {
  const newer = (installedVersion(home) ?? "").localeCompare(VERSION, "en", { numeric: true }) > 0;
  if (newer) return;
  const bin = binFolder(home);
  for (const name of listFolder(dist).filter((file) => /\.(?:js|py)$/.test(file) && file !== "extension.js")) {
    refresh(join(bin, name), readFileSync(join(dist, name)));
  }
  // Otherwise a package.json further up could make Node take the bundles for ES modules.
  refresh(join(bin, "package.json"), '{ "type": "commonjs" }\n');
  refresh(launcherFile(home, "linux"), posixLauncher(home, process.execPath), 0o700);
  if (process.platform === "win32") refresh(launcherFile(home), windowsLauncher(process.execPath));
  refresh(versionFile(home), `${VERSION}\n`);
}
