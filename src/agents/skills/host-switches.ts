import { join } from "node:path";
import { parse } from "smol-toml";
import type { Home } from "../../store/settings/home";
import { asArray, asObject } from "../../system/json";
import { agentHomes } from "../folders";
import { configFile, DISABLED_SKILLS, isListed } from "../hermes/config";
import { knownHomes } from "../hermes/homes";
import { installedLauncher } from "../hermes/plugin-files";
import { readYaml, withItem, withoutEmptyKey, withoutItem } from "../kit/yaml-edit";
import { readJsonObject, setJson } from "../kit/json-edit";

/** An agent's own way to keep a skill from being loaded, or even listed to the model. */
export interface HostSwitch {
  files(home: Home): string[];
  /** Returns the text unchanged if the user has switched that skill off already. */
  off(file: string, text: string, skill: string): string;
  /** Takes back what `off` did. */
  on(file: string, text: string, skill: string): string;
}

function withoutEmpty(file: string, text: string, key: string): string {
  const emptied = Object.keys(asObject(readJsonObject(file, text)[key]) ?? { absent: true }).length === 0;
  return emptied ? setJson(text, [key], undefined) : text;
}

const hermes: HostSwitch = {
  files: (home) => knownHomes(home).filter(installedLauncher).map(configFile),
  off: (file, text, skill) => withItem(file, text, DISABLED_SKILLS, skill),
  on: (file, text, skill) =>
    isListed(readYaml(file, text), DISABLED_SKILLS, skill)
      ? withoutEmptyKey(file, withoutItem(file, text, DISABLED_SKILLS, skill), DISABLED_SKILLS, undefined)
      : text,
};

function overrideOf(file: string, text: string, skill: string): unknown {
  return asObject(readJsonObject(file, text).skillOverrides)?.[skill];
}

const claude: HostSwitch = {
  files: (home) => [join(agentHomes(home).claude, "settings.json")],
  // Another choice of the user's for that skill stays, and the hook refuses the call.
  off: (file, text, skill) =>
    overrideOf(file, text, skill) === undefined ? setJson(text, ["skillOverrides", skill], "off") : text,
  on: (file, text, skill) =>
    overrideOf(file, text, skill) === "off"
      ? withoutEmpty(file, setJson(text, ["skillOverrides", skill], undefined), "skillOverrides")
      : text,
};

function disabledIn(file: string, text: string): unknown[] {
  return asArray(asObject(readJsonObject(file, text).skills)?.disabled);
}

const gemini: HostSwitch = {
  files: (home) => [join(agentHomes(home).gemini, "settings.json")],
  off: (file, text, skill) =>
    disabledIn(file, text).includes(skill) ? text : setJson(text, ["skills", "disabled", -1], skill),
  on(file, text, skill) {
    if (!disabledIn(file, text).includes(skill)) return text;
    const rest = disabledIn(file, text).filter((other) => other !== skill);
    return withoutEmpty(file, setJson(text, ["skills", "disabled"], rest.length > 0 ? rest : undefined), "skills");
  },
};

function codexEntry(text: string, skill: string): string {
  const entry = `\n[[skills.config]] # blocked by Agent Brake\nname = ${JSON.stringify(skill)}\nenabled = false\n`;
  return text.includes("\r\n") ? entry.replaceAll("\n", "\r\n") : entry;
}

const codex: HostSwitch = {
  files: (home) => [join(agentHomes(home).codex, "config.toml")],
  off(_, text, skill) {
    const edited = text + codexEntry(text, skill);
    try {
      // A list that the user wrote inline cannot be added to in this way, and the hook then refuses the call.
      parse(edited);
      return text.includes(codexEntry(text, skill)) ? text : edited;
    } catch {
      return text;
    }
  },
  on: (_, text, skill) => text.replace(codexEntry(text, skill), ""),
};

export const HOST_SWITCHES: ReadonlyMap<string, HostSwitch> = new Map(
  Object.entries({ hermes, claude, codex, gemini }),
);
