import { join } from "node:path";
import { isInAnyEditor } from "./editors";
import { readText, removeFile, replaceFile } from "../../system/files";
import type { Environment, Home } from "../settings/home";
import { asArray, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { FORMAT } from "../version";

// Who connected each agent, and where.

export type Owner = "extension" | "command";

/** These move an agent's configuration, and a terminal may have them where the editor does not. */
const PLACES = ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"];

function recordFile(home: Home, agent: string): string {
  return join(home.root, "connections", `${agent}.json`);
}

function read(home: Home, agent: string): JsonObject {
  return asObject(parseJson(readText(recordFile(home, agent)))) ?? {};
}

function placeIn(variables: JsonObject | undefined): Environment {
  return Object.fromEntries(PLACES.map((name) => [name, asString(variables?.[name])]));
}

/** The variables of this process, and those of each earlier `connect`. */
export function placesOf(home: Home, agent: string): Environment[] {
  const places = [home.env, ...asArray(read(home, agent).places).map(asObject)].map(placeIn);
  return [...new Map(places.map((place) => [JSON.stringify(place), place])).values()];
}

/** What the command has connected stays its own, whoever connects it again. */
export function noteConnection(home: Home, agent: string, by: Owner): void {
  const owner = read(home, agent).owner === "command" ? "command" : by;
  replaceFile(recordFile(home, agent), JSON.stringify({ v: FORMAT, owner, places: placesOf(home, agent) }));
}

export function forgetConnection(home: Home, agent: string): void {
  removeFile(recordFile(home, agent));
}

/** The extension connected this agent, and has since been uninstalled from every editor. */
export function isOrphaned(home: Home, agent: string): boolean {
  return read(home, agent).owner === "extension" && !isInAnyEditor(home);
}
