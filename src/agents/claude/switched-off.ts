import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Home } from "../../store/settings/home";
import { listFolder, readText } from "../../system/files";
import { asArray, asObject, parseJson } from "../../system/json";
import type { Diagnosis } from "../connector";
import { claudeFolder } from "./folder";
import { t } from "../../text/l10n";

// The settings by which a user, a project or an organisation keeps Claude Code from running our hooks.

type Source = [place: string, json: string | undefined];

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
const REGISTRY_KEYS = ["HKLM\\SOFTWARE\\Policies\\ClaudeCode", "HKCU\\SOFTWARE\\Policies\\ClaudeCode"];
const PREFERENCES = "/Library/Managed Preferences";
const PLIST = "com.anthropic.claudecode.plist";

function fromFile(file: string): Source {
  return [file, readText(file)];
}

function outputOf(program: string, args: string[]): string {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", timeout: 5000, windowsHide: true });
  return status === 0 ? stdout : "";
}

/** What device management has set. */
function fromSystem(home: Home): Source[] {
  if (process.platform === "win32")
    return REGISTRY_KEYS.map((key) => [key, /\{[^]*\}/.exec(outputOf("reg", ["query", key, "/v", "Settings"]))?.[0]]);
  return [join(PREFERENCES, basename(home.user), PLIST), join(PREFERENCES, PLIST)]
    .filter((file) => existsSync(file))
    .map((file) => [file, outputOf("plutil", ["-convert", "json", "-o", "-", file])]);
}

function managedSources(home: Home, folder: string): Source[] {
  const dropIns = join(folder, "managed-settings.d");
  const files = [
    join(folder, "managed-settings.json"),
    ...listFolder(dropIns).flatMap((name) => (/^[^.].*\.json$/.test(name) ? join(dropIns, name) : [])),
    // Its copy of what the organisation has set on the web.
    join(claudeFolder(home), "remote-settings.json"),
  ];
  return [...files.map(fromFile), ...fromSystem(home)];
}

function findingsIn([place, json]: Source, keys: string[], remedy: string): Diagnosis[] {
  const values = asObject(parseJson(json?.trim())) ?? {};
  const key = keys.find((name) => values[name] === true || asArray(values[name]).includes("hooks"));
  return key
    ? [{ severity: "problem", message: t('"{key}" in {place} keeps our hooks from running.', { key, place }), remedy }]
    : [];
}

export function switchedOff(
  home: Home,
  own: string,
  cwd: string,
  managedFolder = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code",
): Diagnosis[] {
  const files = new Set([own, ...["settings.json", "settings.local.json"].map((name) => join(cwd, ".claude", name))]);
  const managedKeys = ["disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"];
  return [
    ...[...files].flatMap((file) => findingsIn(fromFile(file), ["disableAllHooks"], t("Remove it."))),
    ...managedSources(home, managedFolder).flatMap((source) =>
      findingsIn(source, managedKeys, t("Ask your administrator to allow your own hooks.")),
    ),
  ];
}
