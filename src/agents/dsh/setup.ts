import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { readText } from "../../system/files";
import { asArray, asObject } from "../../system/json";
import { needsConnecting, type Connector, type Diagnosis } from "../connector";
import { subfolders } from "../kit/folders";
import { pluginConnector } from "../kit/plugin-connector";
import { changeUserFile, readUserFile, restoreUserFile } from "../kit/user-files";
import { dshFolder } from "./folder";
import { hasPlugin, PLUGIN_ID, readPatches, withoutPlugin, withPlugin } from "./patch-file";
import { t } from "../../text/l10n";

export { transcripts } from "./transcript";

const PATCHES = "cordis.patch.yml";

function pluginFile(home: Home): string {
  return join(dshFolder(home), "agent-brake.mjs");
}

function patchFile(home: Home): string {
  return join(dshFolder(home), PATCHES);
}

function notLoaded(home: Home): Diagnosis[] {
  const file = patchFile(home);
  const text = readUserFile(file) ?? "";
  const patches = asArray(readPatches(file, text).toJS()).map(asObject);
  if (!hasPlugin(text, pluginFile(home)))
    return [needsConnecting("dsh", t("{file} does not load our plugin.", { file }))];
  if (!patches.some((patch) => patch?.id === PLUGIN_ID && patch.disabled === true)) return [];
  return [
    { severity: "problem", message: t("{file} switches our plugin off.", { file }), remedy: t("Remove that item.") },
  ];
}

function alsoRepairing(home: Home): Diagnosis[] {
  const folders = [dshFolder(home), ...subfolders(join(dshFolder(home), "profiles"))];
  const files = folders.flatMap((folder) => [join(folder, PATCHES), join(folder, "package.json")]);
  const file = files.find((one) => readText(one)?.includes("dsh-agent-repair"));
  if (!file) return [];
  const message = t("{file} names the plugin dsh-agent-repair, so the model may be told of a failure twice.", { file });
  return [{ severity: "note", message, remedy: t('You can remove it: the preset "advisory" does the same.') }];
}

const plugin = pluginConnector("dsh", pluginFile);

export const connector: Connector = {
  ...plugin,
  isConnected: (home) => plugin.isConnected(home) || hasPlugin(readUserFile(patchFile(home)) ?? ""),

  connect(home, options) {
    const file = patchFile(home);
    const edit = (text = ""): string => {
      const edited = withPlugin(file, text, pluginFile(home));
      readPatches(file, edited);
      return edited;
    };
    // A file that cannot be edited is found before anything is written.
    edit(readUserFile(file));
    const { notes } = plugin.connect(home, options);
    const backup = changeUserFile(home, file, edit);
    return {
      notes: [...notes, t("{file} loads it.", { file }), ...(backup ? [t("Its backup is {backup}.", { backup })] : [])],
    };
  },

  disconnect(home) {
    const file = patchFile(home);
    restoreUserFile(home, file, (text, original) => {
      const rest = withoutPlugin(text);
      if (rest === text || readPatches(file, rest).toJS() !== null) return rest;
      // DeepSeek Harness does not start with a file that holds no list.
      return rest.trim() || original !== undefined ? `${rest}[]\n` : undefined;
    });
    return plugin.disconnect(home);
  },

  diagnose: (home, cwd) => [...plugin.diagnose(home, cwd), ...notLoaded(home), ...alsoRepairing(home)],
};
