import { basename, join, relative } from "node:path";
import { parseDocument } from "yaml";
import { modifiedAt } from "../../system/files";
import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { exists, inside } from "../../system/tree";
import { UserError } from "../../system/user-error";
import { skillsUnder } from "../skills/find";
import { readUserFile } from "../kit/user-files";
import { lengthOf } from "./memory";
import type { Proposal, Staged } from "../learning/approvals";
import { freshRecord, timestamp } from "./usage";

// Hermes' limits on what an agent writes.
const NAME = /^[a-z0-9][a-z0-9._-]{0,63}$/;
const SUPPORT_FILE = /^(?:references|templates|scripts|assets)\/./;
const MAX_CHARACTERS = 100_000;
const MAX_DESCRIPTION = 1024;
const MAX_NEW_DESCRIPTION = 60;

export interface SkillProposal extends Proposal {
  root: string;
  folder: string;
}

function field(payload: JsonObject, name: string): string {
  const value = asString(payload[name]);
  if (value === undefined) throw new UserError(`it has no ${name}`);
  return value;
}

/** Hermes finds a skill by its folder's name. */
export function folderNamed(root: string, name: string): string | undefined {
  return skillsUnder(root).find((folder) => basename(folder) === name);
}

function folderOf(root: string, payload: JsonObject): string {
  const name = field(payload, "name");
  const found = folderNamed(root, name);
  if (payload.action !== "create") {
    if (!found) throw new UserError(`no skill in ${root} is named ${JSON.stringify(name)}`);
    return inside(root, relative(root, found));
  }
  const parts = [asString(payload.category)?.trim() ?? "", name].filter((part, i) => part || i > 0);
  const invalid = parts.find((part) => !NAME.test(part));
  if (invalid !== undefined) throw new UserError(`${JSON.stringify(invalid)} is no valid name for a skill or category`);
  if (found) throw new UserError(`a skill named ${name} exists by now`);
  return inside(root, join(...parts));
}

function fileOf(folder: string, payload: JsonObject): string {
  const given =
    payload.action === "write_file"
      ? field(payload, "file_path")
      : payload.action === "patch" && asString(payload.file_path);
  const file = inside(folder, given || "SKILL.md");
  if (given && given !== "SKILL.md" && !SUPPORT_FILE.test(given)) {
    throw new UserError(`${JSON.stringify(given)} is not under references, templates, scripts or assets`);
  }
  return file;
}

function patched(before: string | undefined, payload: JsonObject): string {
  const old = field(payload, "old_string");
  const parts = old && before !== undefined ? before.split(old) : [];
  if (parts.length < 2) throw new UserError("the text that it replaces is not there, to the letter");
  if (parts.length > 2 && payload.replace_all !== true)
    throw new UserError("the text that it replaces is there more than once");
  return parts.join(field(payload, "new_string"));
}

/** Throws with the reason why it cannot be applied. `edited` is the whole file, as the user wants it instead. */
export function proposeSkill({ owner: hermes }: Staged, payload: JsonObject, edited?: string): SkillProposal {
  const { action } = payload;
  if (action !== "create" && action !== "edit" && action !== "patch" && action !== "write_file") {
    throw new UserError(`its action ${JSON.stringify(action ?? null)} is left to Hermes itself`);
  }
  const root = join(hermes, "skills");
  const folder = folderOf(root, payload);
  const file = fileOf(folder, payload);
  const before = readUserFile(file);
  const after =
    action === "patch"
      ? patched(before, payload)
      : field(payload, action === "write_file" ? "file_content" : "content");
  return { root, folder, file, before, after: edited ?? after };
}

function checkFrontmatter(text: string, isNew: boolean): void {
  const [, yaml, body] = /^\uFEFF?---([^]*?)\n---\s*\n([^]*)$/.exec(text) ?? [];
  const document = parseDocument(yaml ?? "", { uniqueKeys: false });
  const { name, description } = (document.errors.length === 0 ? asObject(document.toJS()) : undefined) ?? {};
  if (name === undefined || description === undefined)
    throw new UserError("SKILL.md must open with valid YAML frontmatter that has a name and a description");
  const limit = isNew ? MAX_NEW_DESCRIPTION : MAX_DESCRIPTION;
  if (lengthOf(asString(description)?.trim() ?? "") > limit)
    throw new UserError(`its description is over ${limit} characters`);
  if (!body?.trim()) throw new UserError("SKILL.md has nothing after its frontmatter");
}

export function checkSkill(
  { stagedAt }: Staged,
  payload: JsonObject,
  { file, after }: Proposal,
  edited: boolean,
): void {
  // A patch says what it expects to find. A whole file says nothing of the kind, and would wipe out a later change.
  const overwrites = payload.action !== "patch" && !edited && exists(file);
  if (overwrites && (modifiedAt(file) ?? 0) > stagedAt)
    throw new UserError(`${file} has changed since this was staged`);
  if (lengthOf(after) > MAX_CHARACTERS)
    throw new UserError(`it is over ${MAX_CHARACTERS.toLocaleString("en")} characters`);
  if (basename(file) === "SKILL.md") checkFrontmatter(after, payload.action === "create");
}

/** What Hermes notes of an approved write. A skill that went through approval is the user's, whoever proposed it. */
export function usageAfter(payload: JsonObject, record: JsonObject): JsonObject {
  if (payload.action === "create") return freshRecord();
  const next = (count: unknown): number => (asNumber(count) ?? 0) + 1;
  return {
    patch_count: next(record.patch_count),
    patch_generation: next(record.patch_generation),
    last_patched_at: timestamp(),
  };
}
