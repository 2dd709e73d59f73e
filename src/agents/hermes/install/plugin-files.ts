import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { readText, replaceFile } from "../../../system/files";
import { expandTilde, type Home } from "../../../store/settings/home";
import { instructionsFile } from "../../../store/settings/instructions-file";
import { asObject, asString, parseJson } from "../../../system/json";
import { launcherFile } from "../../../store/installation/launcher";
import { FORMAT, VERSION } from "../../../store/version";
import { shippedPlugin } from "../../kit/shipped-plugin";
import { removeIfEmpty } from "../../kit/user-files";
import { configOf, PLUGIN } from "../config";
import type { OwnTexts } from "../own-texts";
import { isUsersScript, startScript } from "./scripts";

export function pluginFolder(hermes: string): string {
  return join(hermes, "plugins", PLUGIN);
}

/** The prefill file, if it is one that Hermes ignores: anything but a JSON list. */
export function deadPrefill({ env, user }: Home, hermes: string): string | undefined {
  const config = configOf(hermes);
  const candidates = [
    env.HERMES_PREFILL_MESSAGES_FILE,
    config.prefill_messages_file,
    asObject(config.agent)?.prefill_messages_file,
  ];
  const path = candidates.map(asString).find(Boolean);
  const file = path && (path.startsWith("~") ? expandTilde(path, user) : resolve(hermes, path));
  return file && !Array.isArray(parseJson(readText(file))) ? file : undefined;
}

function ownTextsOf(home: Home, hermes: string): OwnTexts {
  const prefill = deadPrefill(home, hermes);
  const script = startScript(hermes);
  return {
    prefill: prefill === instructionsFile(home) ? undefined : prefill,
    script: isUsersScript(script) ? script : undefined,
  };
}

function pluginFiles(home: Home, hermes: string): [name: string, text: string][] {
  const settings = { v: FORMAT, launcher: launcherFile(home), texts: ownTextsOf(home, hermes) };
  return [
    ...shippedPlugin(home, "hermes"),
    ["settings.json", `${JSON.stringify(settings, null, 2)}\n`],
    [
      "plugin.yaml",
      `name: ${PLUGIN}\nversion: "${VERSION}"\ndescription: Stops the agent when it repeats a failure, and asks you.\n`,
    ],
  ];
}

export function installPlugin(home: Home, hermes: string): void {
  for (const [name, text] of pluginFiles(home, hermes)) replaceFile(join(pluginFolder(hermes), name), text);
}

/** The files that `connect` would write differently now. */
export function outdatedFiles(home: Home, hermes: string): string[] {
  return pluginFiles(home, hermes).flatMap(([name, text]) =>
    readText(join(pluginFolder(hermes), name)) === text ? [] : [name],
  );
}

export function installedLauncher(hermes: string): string | undefined {
  return asString(asObject(parseJson(readText(join(pluginFolder(hermes), "settings.json"))))?.launcher);
}

export function removePlugin(hermes: string): void {
  rmSync(pluginFolder(hermes), { recursive: true, force: true });
  removeIfEmpty(join(hermes, "plugins"));
}
