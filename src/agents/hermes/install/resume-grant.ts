import { asObject, valueAt, type JsonObject } from "../../../system/json";
import { readYaml, withEntry, withoutEntry, type Key } from "../../kit/yaml-edit";
import { PLUGIN } from "./plugin-files";

// A plugin may start a turn in a gateway's chat only if config.yaml says so. We need that to go on after an answer.

export const PLUGIN_ENTRIES: Key = ["plugins", "entries"];
const GRANT = "allow_gateway_injection";
export const GRANT_SETTING = [...PLUGIN_ENTRIES, PLUGIN, GRANT].join(".");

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
