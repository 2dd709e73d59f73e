import { existsSync } from "node:fs";
import { changeUserFile, removeIfEmpty, restoreUserFile } from "../../kit/user-files";
import { withItem, withoutEmptyKey, withoutItem } from "../../kit/yaml-edit";
import type { Change, Lending } from "../../lending";
import { configFile, ENABLED_PLUGINS, PLUGIN } from "../config";
import { chosenHome, withProfiles } from "../homes";
import { installPlugin, pluginFolder, removePlugin } from "./plugin-files";

/** The plugin alone, without the scripts, the instructions and the grant that `connect` adds. */
function pluginIn(hermes: string): Change {
  const file = configFile(hermes);
  return {
    isConnection: true,
    isMade: () => existsSync(pluginFolder(hermes)),
    make(home) {
      installPlugin(home, hermes);
      changeUserFile(home, file, (text = "") => withItem(file, text, ENABLED_PLUGINS, PLUGIN));
    },
    undo(home) {
      removePlugin(hermes);
      restoreUserFile(home, file, (text, original) => {
        const rest = withoutItem(file, text, ENABLED_PLUGINS, PLUGIN);
        return rest === text ? text : withoutEmptyKey(file, rest, ENABLED_PLUGINS, original);
      });
      removeIfEmpty(hermes);
    },
  };
}

/** No flag or variable of Hermes adds a plugin. Any of its profiles may be the one that the run starts. */
export const lending: Lending = {
  movedBy: ["HERMES_HOME"],
  changes: (home) => Object.fromEntries(withProfiles(chosenHome(home)).map((hermes) => [hermes, pluginIn(hermes)])),
};
