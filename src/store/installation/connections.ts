import { join } from "node:path";
import { isInAnyEditor } from "./editors";
import { modifiedAt, readText, removeFile, replaceFile } from "../../system/files";
import type { Environment, Home } from "../settings/home";
import { asArray, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { FORMAT } from "../version";

// Who connected each agent, and where.

export type Owner = "extension" | "command";

export function connectionsFolder(home: Home): string {
  return join(home.root, "connections");
}

function recordFile(home: Home, agent: string): string {
  return join(connectionsFolder(home), `${agent}.json`);
}

function read(home: Home, agent: string): JsonObject {
  return asObject(parseJson(readText(recordFile(home, agent)))) ?? {};
}

/** The variables that move an agent's folder, as this process has them, and as each earlier `connect` did. */
export function placesOf(home: Home, agent: string, names: string[]): Environment[] {
  const placeIn = (variables: JsonObject | undefined): Environment =>
    Object.fromEntries(names.map((name) => [name, asString(variables?.[name])]));
  const places = [home.env, ...asArray(read(home, agent).places).map(asObject)].map(placeIn);
  return [...new Map(places.map((place) => [JSON.stringify(place), place])).values()];
}

/** Records a connection. If the command made it, it stays the command's even when the extension connects again. */
export function noteConnection(home: Home, agent: string, movedBy: string[], by: Owner, warnedOf: string[] = []): void {
  const owner = read(home, agent).owner === "command" ? "command" : by;
  replaceFile(
    recordFile(home, agent),
    JSON.stringify({ v: FORMAT, owner, places: placesOf(home, agent, movedBy), warnedOf }),
  );
}

/** The problems that the user was told of when they connected the agent. */
export function knownProblems(home: Home, agent: string): unknown[] {
  return asArray(read(home, agent).warnedOf);
}

export function hasConnection(home: Home, agent: string): boolean {
  return read(home, agent).owner !== undefined;
}

/** When the agent was last connected, if it still is. */
export function connectedAt(home: Home, agent: string): number | undefined {
  return modifiedAt(recordFile(home, agent));
}

export function forgetConnection(home: Home, agent: string): void {
  removeFile(recordFile(home, agent));
}

/** The extension connected this agent, and has since been uninstalled from every editor. */
export function isOrphaned(home: Home, agent: string): boolean {
  return read(home, agent).owner === "extension" && !isInAnyEditor(home);
}
