import { join } from "node:path";
import { modifiedAt, readText, replaceFile } from "../../system/files";
import type { Home } from "../settings/home";
import { asArray, asObject, asString, parseJson } from "../../system/json";
import { FORMAT } from "../version";

// Which skills we have switched off in which agent's file, so that we never switch on one that the user switched off.

export type SwitchedOff = Record<string, string[]>;

function recordFile(home: Home): string {
  return join(home.root, "blocked-skills.json");
}

function read(home: Home): { from: unknown; files: unknown } {
  const { from, files } = asObject(parseJson(readText(recordFile(home)))) ?? {};
  return { from, files };
}

/** A value that changes whenever the list of blocked skills may have changed. It is empty if there is no blacklist. */
function sourceOf({ root, config }: Home): string {
  const modified = modifiedAt(join(root, "blacklist.yaml"));
  return modified === undefined
    ? ""
    : `${modified} ${String(config.enabled)} ${config.preset} ${config.gateBlockedSkills}`;
}

/** Whether the blocked skills must be worked out again. It is cheap enough for a hook to ask. */
export function blocksAreStale(home: Home): boolean {
  return (read(home).from ?? "") !== sourceOf(home);
}

export function switchedOff(home: Home): SwitchedOff {
  const files = Object.entries(asObject(read(home).files) ?? {});
  return Object.fromEntries(
    files.map(([file, names]) => [file, asArray(names).flatMap((name) => asString(name) ?? [])]),
  );
}

export function saveSwitchedOff(home: Home, files: SwitchedOff): void {
  replaceFile(recordFile(home), JSON.stringify({ v: FORMAT, from: sourceOf(home), files }));
}
