import { join } from "node:path";
import { readText } from "../../../system/files";
import { asObject, parseJson, type JsonObject } from "../../../system/json";
import { withOsLock } from "../../../system/disk/os-lock";
import { setJson } from "../../kit/json-edit";
import { writeUserFile } from "../../kit/user-files";
import { t } from "../../../text/l10n";

// skills/.usage.json: Hermes' record of each skill, by its declared name.

const NEW_RECORD = {
  created_by: null,
  state: "active",
  pinned: false,
  use_count: 0,
  view_count: 0,
  patch_count: 0,
  patch_generation: 0,
  last_reused_patch_generation: 0,
  last_used_at: null,
  last_viewed_at: null,
  last_patched_at: null,
  archived_at: null,
};

export function usageFile(root: string): string {
  return join(root, ".usage.json");
}

/** As Python writes a time. */
export function timestamp(): string {
  return new Date().toISOString().replace("Z", "000+00:00");
}

export function freshRecord(): JsonObject {
  return { ...NEW_RECORD, created_at: timestamp() };
}

/** Undefined when the file is there but cannot be read. */
export function readUsage(root: string): JsonObject | undefined {
  const text = readText(usageFile(root));
  return text === undefined ? {} : asObject(parseJson(text.trim()));
}

export function withUsageLock<T>(root: string, work: () => T): T {
  return withOsLock(`${usageFile(root)}.lock`, work);
}

/**
 * Sets some fields of one record, and leaves every other byte. The caller holds the lock. A corrupt file is left as it
 * is, since whatever replaced it would hold less; that is then returned as a warning.
 */
export function updateUsage(
  root: string,
  name: string,
  change: (record: JsonObject) => JsonObject,
): string | undefined {
  const file = usageFile(root);
  const usage = readUsage(root);
  if (!usage)
    return t("{file} is not valid JSON, so it was left as it is, and Hermes' record of {name} is out of date.", {
      file,
      name,
    });
  const known = Object.hasOwn(usage, name) ? asObject(usage[name]) : undefined;
  const record = known ?? freshRecord();
  const fields = Object.entries(change(record)).filter(([field, value]) => record[field] !== value);
  const old = readText(file);
  const text = known ? old : setJson(old, [name], record);
  const edited = fields.reduce((rest, [field, value]) => setJson(rest, [name, field], value), text);
  if (edited !== undefined && edited !== old) writeUserFile(file, edited);
  return undefined;
}
