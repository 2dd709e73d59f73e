import { join } from "node:path";
import { asArray, asObject, valueAt, type JsonObject } from "../../system/json";
import { readUserFile } from "../kit/user-files";
import { readYaml, withEntry, withoutEntry, type Key } from "../kit/yaml-edit";

export const PLUGIN = "agent-brake";
export const PLUGIN_ENTRIES: Key = ["plugins", "entries"];
export const ENABLED_PLUGINS: Key = ["plugins", "enabled"];
export const DISABLED_PLUGINS: Key = ["plugins", "disabled"];
export const DISABLED_SKILLS: Key = ["skills", "disabled"];

/** A plugin may start a turn in a gateway's chat only if this is set. We need that to go on after an answer. */
const GRANT = "allow_gateway_injection";
export const GRANT_SETTING = [...PLUGIN_ENTRIES, PLUGIN, GRANT].join(".");

/** Hermes' own two gates, by the names that our commands give them. All are off by default. */
export const SWITCHES = {
  memory: ["memory", "write_approval"],
  skills: ["skills", "write_approval"],
  scan: ["skills", "guard_agent_created"],
} as const satisfies Record<string, Key>;

export function configFile(hermes: string): string {
  return join(hermes, "config.yaml");
}

/** Throws with the line at which it cannot be read. */
export function configOf(hermes: string): JsonObject {
  return readYaml(configFile(hermes), readUserFile(configFile(hermes)));
}

/** Hermes, too, goes by its defaults when it cannot read its configuration. */
export function configOrDefaults(hermes: string): JsonObject {
  try {
    return configOf(hermes);
  } catch {
    return {};
  }
}

export function isListed(config: JsonObject, key: Key, name: string): boolean {
  return asArray(valueAt(config, ...key)).includes(name);
}

export function isOn(config: JsonObject, key: Key): boolean {
  return /^(?:true|on|yes|1)$/i.test(String(valueAt(config, ...key)));
}

function entryIn(config: JsonObject): JsonObject | undefined {
  return asObject(valueAt(config, ...PLUGIN_ENTRIES, PLUGIN));
}

export function mayResume(config: JsonObject): boolean {
  return entryIn(config)?.[GRANT] === true;
}

/** An entry that is there already holds the user's choice, and stays as it is. */
export function withGrant(file: string, text: string): string {
  return entryIn(readYaml(file, text)) ? text : withEntry(file, text, PLUGIN_ENTRIES, PLUGIN, `{ ${GRANT}: true }`);
}

export function withoutGrant(file: string, text: string): string {
  const config = readYaml(file, text);
  const isOnlyOurs = mayResume(config) && Object.keys(entryIn(config) ?? {}).length === 1;
  return isOnlyOurs ? withoutEntry(file, text, PLUGIN_ENTRIES, PLUGIN) : text;
}
