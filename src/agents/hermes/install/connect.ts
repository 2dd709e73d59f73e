import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { defaultInstructions } from "../../../brake/instructions";
import { createFile, messageOf, removeFile } from "../../../system/files";
import { openHome, type Home } from "../../../store/settings/home";
import {
  hasDefaultInstructions,
  instructionsFile,
  ownInstructionsFile,
} from "../../../store/settings/instructions-file";
import { launcherFile, programWord } from "../../../store/installation/launcher";
import type { ConnectOptions, Connector, ConnectResult } from "../../connector";
import { readJsonObject, setJson } from "../../kit/json-edit";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile, writeUserFile } from "../../kit/user-files";
import {
  configFile,
  configOf,
  DISABLED_PLUGINS,
  ENABLED_PLUGINS,
  GRANT_SETTING,
  isOn,
  mayResume,
  PLUGIN,
  PLUGIN_ENTRIES,
  SWITCHES,
  withGrant,
  withoutGrant,
} from "../config";
import { diagnoseHermes, ignoredTexts, versionFindings } from "./diagnose";
import { chosenHome, knownHomes, rememberHomes, withProfiles } from "../homes";
import { addMemoryLine, removeMemoryLine } from "./memory-line";
import { installedLauncher, installPlugin, pluginFolder, removePlugin } from "./plugin-files";
import { installScripts, removeScripts } from "./scripts";
import { withItem, withoutEmptyKey, withoutItem } from "../../kit/yaml-edit";
import { t } from "../../../text/l10n";

function connectedHomes(home: Home): string[] {
  return knownHomes(home).filter((hermes) => existsSync(pluginFolder(hermes)));
}

function connect(given: Home, { replaceScripts = false, memory = false }: ConnectOptions): ConnectResult {
  const main = chosenHome(given);
  // Every file is read and edited in memory first, so that one that cannot be parsed leaves them all as they are.
  const settings = readUserFile(given.configFile);
  readJsonObject(given.configFile, settings, { allowTrailingComma: true });
  const edits = withProfiles(main).map((hermes) => {
    const file = configFile(hermes);
    const edit = (text = ""): string =>
      withGrant(file, withItem(file, withoutItem(file, text, DISABLED_PLUGINS, PLUGIN), ENABLED_PLUGINS, PLUGIN));
    // A file that cannot be edited is found before anything is written.
    edit(readUserFile(file));
    return { hermes, file, edit };
  });

  rememberHomes(given, [...new Set([...connectedHomes(given), ...withProfiles(main)])]);
  writeUserFile(given.configFile, setJson(settings, ["hermesHome"], main));
  const home = openHome(given.env);
  const { kept, backups } = installScripts(home, main, replaceScripts);
  const notes = edits.flatMap(({ hermes, file, edit }) => {
    installPlugin(home, hermes);
    const backup = changeUserFile(home, file, edit);
    return [
      t("The plugin is in {pluginFolder}, and loads when Hermes next starts.", { pluginFolder: pluginFolder(hermes) }),
      ...(mayResume(configOf(hermes))
        ? [t("It may start a turn in a chat when you answer a stop ({setting}).", { setting: GRANT_SETTING })]
        : []),
      ...(backup ? [t("The backup of {file} is {backup}.", { file, backup })] : []),
      ...(memory ? [addMemoryLine(home, hermes)] : []),
    ];
  });
  const notices = edits
    .flatMap(({ hermes }) => ignoredTexts(home, hermes))
    .map(({ message, remedy }) => `${message} ${remedy}`);
  return {
    notes: [...notes, ...backups.map((backup) => t("Your script was replaced; its backup is {backup}.", { backup }))],
    notices,
    suggestsApproval: !isOn(configOf(main), SWITCHES.memory) && !isOn(configOf(main), SWITCHES.skills),
    suggestsMemory: !memory,
    keptScripts: kept,
  };
}

/** Instructions that the user never edited are not theirs to be left with. The other agents still need them. */
function withdrawInstructions(home: Home): void {
  const file = instructionsFile(home);
  if (file === ownInstructionsFile(home) || !hasDefaultInstructions(home)) return;
  createFile(ownInstructionsFile(home), defaultInstructions(home.config));
  removeFile(file);
  removeIfEmpty(dirname(file));
}

/** Hermes loads its own copy of the plugin. One whose configuration cannot be read is left to the doctor. */
function upgrade(home: Home): string[] {
  return knownHomes(home).flatMap((hermes) => {
    try {
      if (installedLauncher(hermes) === launcherFile(home)) installPlugin(home, hermes);
      return [];
    } catch (error) {
      return `the plugin in ${hermes} was not upgraded: ${messageOf(error)}`;
    }
  });
}

export const connector: Connector = {
  program: "hermes",
  isConnected: (home) => connectedHomes(home).length > 0,
  connect,
  upgrade,
  disconnect(home) {
    const homes = connectedHomes(home);
    homes.forEach(configOf);
    if (homes.length > 0) withdrawInstructions(home);
    for (const hermes of homes) {
      const file = configFile(hermes);
      restoreUserFile(home, file, (text, original) => {
        const stripped = withoutItem(file, withoutGrant(file, text), ENABLED_PLUGINS, PLUGIN);
        if (stripped === text) return text;
        return [PLUGIN_ENTRIES, ENABLED_PLUGINS].reduce(
          (rest, key) => withoutEmptyKey(file, rest, key, original),
          stripped,
        );
      });
      removeMemoryLine(home, hermes);
      removeScripts(home, hermes);
      removePlugin(hermes);
      removeIfEmpty(hermes);
    }
    return { notes: homes.length > 0 ? [t("A Hermes that is running keeps the plugin until it is restarted.")] : [] };
  },
  diagnose: diagnoseHermes,
  versionFindings,
  advise: (home) => withProfiles(chosenHome(home)).flatMap((hermes) => ignoredTexts(home, hermes)),
  probe: (home, session) => ({
    command: `${programWord(connectedHomes(home).map(installedLauncher).find(Boolean) ?? "brake")} hook hermes`,
    payload: { hook_event_name: "start", session_id: session },
  }),
};
