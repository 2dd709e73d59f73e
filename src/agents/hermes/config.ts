import { join } from "node:path";
import { asArray, asNumber, valueAt, type JsonObject } from "../../system/json";
import { readUserFile } from "../kit/user-files";
import { readYaml, type Key } from "../kit/yaml-edit";

export const ENABLED_PLUGINS: Key = ["plugins", "enabled"];
export const DISABLED_PLUGINS: Key = ["plugins", "disabled"];
export const DISABLED_SKILLS: Key = ["skills", "disabled"];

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

/** In code points. */
export function memoryLimit(config: JsonObject, target: "memory" | "user"): number {
  return asNumber(valueAt(config, "memory", `${target}_char_limit`)) ?? (target === "user" ? 1375 : 2200);
}
