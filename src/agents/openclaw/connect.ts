import { dirname, join } from "node:path";
import type { JSONPath } from "jsonc-parser";
import type { Home } from "../../store/settings/home";
import { readText, refreshFile, removeFile } from "../../system/files";
import { asArray, valueAt, type JsonObject } from "../../system/json";
import { needsConnecting, type Connector, type Diagnosis } from "../connector";
import { readJsonObject, setJson } from "../kit/json-edit";
import { pluginConnector } from "../kit/plugin-connector";
import { changeUserFile, readUserFile, removeIfEmpty, restoreUserFile } from "../kit/user-files";
import { configFile, openclawFolder } from "./folder";
import { quoted } from "./json5";
import { t } from "../../text/l10n";

const ID = "agent-brake";
const ENTRY = ["plugins", "entries", ID];

/** What OpenClaw wants beside a plugin's code. */
const MANIFESTS = {
  "package.json": { name: ID, version: "1.0.0", type: "module", openclaw: { extensions: ["./index.js"] } },
  "openclaw.plugin.json": {
    id: ID,
    name: "Agent Brake",
    description: "Stops the agent when it repeats a failure or reaches a budget, and asks you.",
    configSchema: { type: "object", additionalProperties: false },
    activation: { onStartup: true },
    contracts: { agentToolResultMiddleware: ["openclaw"] },
  },
};

function pluginFolder(home: Home): string {
  return join(openclawFolder(home), "extensions", ID);
}

function manifests(home: Home): [file: string, text: string][] {
  return Object.entries(MANIFESTS).map(([name, value]) => [
    join(pluginFolder(home), name),
    `${JSON.stringify(value, null, 2)}\n`,
  ]);
}

function settingsIn(file: string, text: string | undefined): JsonObject {
  return readJsonObject(file, quoted(text ?? "").json, { allowTrailingComma: true });
}

function withValue(text: string, path: JSONPath, value: unknown): string {
  const { json, asWritten } = quoted(text);
  return asWritten(setJson(json, path, value));
}

/** Without access to the conversation, OpenClaw calls none of a plugin's hooks for prompts and turns. */
function withPlugin(file: string, text = ""): string {
  const settings = settingsIn(file, text);
  const switches = [
    [...ENTRY, "enabled"],
    [...ENTRY, "hooks", "allowConversationAccess"],
  ];
  const edited = switches.reduce(
    (rest, path) => (valueAt(settings, ...path) === true ? rest : withValue(rest, path, true)),
    text,
  );
  // An empty list allows every plugin.
  const allowed = asArray(valueAt(settings, "plugins", "allow"));
  return allowed.length === 0 || allowed.includes(ID) ? edited : withValue(edited, ["plugins", "allow", -1], ID);
}

function withoutPlugin(file: string, text: string, original: string | undefined): string {
  const valueIn = (source: string | undefined, path: string[]): unknown => valueAt(settingsIn(file, source), ...path);
  if (valueIn(text, ENTRY) === undefined) return text;
  const allowed = asArray(valueIn(text, ["plugins", "allow"]));
  let rest = withValue(text, ENTRY, undefined);
  // If ours is the last that is allowed it stays, since an empty list would allow them all.
  if (allowed.includes(ID) && allowed.length > 1) {
    const others = allowed.filter((id) => id !== ID);
    rest = withValue(rest, ["plugins", "allow"], others);
  }
  for (const path of [["plugins", "entries"], ["plugins"]]) {
    const isOursAndEmpty = JSON.stringify(valueIn(rest, path)) === "{}" && valueIn(original, path) === undefined;
    if (isOursAndEmpty) rest = withValue(rest, path, undefined);
  }
  return rest;
}

function problem(message: string, remedy: string): Diagnosis[] {
  return [{ severity: "problem", message, remedy }];
}

function notLoaded(home: Home): Diagnosis[] {
  const file = configFile(home);
  const text = readUserFile(file) ?? "";
  const settings = settingsIn(file, text);
  if (valueAt(settings, "plugins", "enabled") === false)
    return problem(t('"plugins.enabled" is false in {file}, so no plugin is loaded.', { file }), t("Remove it."));
  if (asArray(valueAt(settings, "plugins", "deny")).includes(ID))
    return problem(t('"plugins.deny" in {file} lists our plugin.', { file }), t("Take it off that list."));
  if (withPlugin(file, text) !== text)
    return [needsConnecting("openclaw", t("{file} does not let our plugin run in full.", { file }))];
  const [changed] = manifests(home).find(([path, expected]) => readText(path) !== expected) ?? [];
  return changed ? [needsConnecting("openclaw", t("{changed} is missing or has been changed.", { changed }))] : [];
}

const plugin = pluginConnector("openclaw", (home) => join(pluginFolder(home), "index.js"));

export const connector: Connector = {
  ...plugin,
  connect(home, options) {
    const file = configFile(home);
    // A file that cannot be edited is found before anything is written.
    withPlugin(file, readUserFile(file));
    const { notes } = plugin.connect(home, options);
    for (const [path, text] of manifests(home)) refreshFile(path, text);
    const backup = changeUserFile(home, file, (text) => withPlugin(file, text));
    return {
      notes: [...notes, t("{file} loads it.", { file }), ...(backup ? [t("Its backup is {backup}.", { backup })] : [])],
      notices: [t("If OpenClaw's Gateway is running, restart it: openclaw gateway restart")],
    };
  },
  disconnect(home) {
    const file = configFile(home);
    restoreUserFile(home, file, (text, original) => withoutPlugin(file, text, original));
    for (const [path] of manifests(home)) removeFile(path);
    plugin.disconnect(home);
    removeIfEmpty(dirname(pluginFolder(home)));
    removeIfEmpty(openclawFolder(home));
    return { notes: [t("If OpenClaw's Gateway is running, it may keep the plugin until it is restarted.")] };
  },
  diagnose: (home, cwd) => [...plugin.diagnose(home, cwd), ...notLoaded(home)],
};
