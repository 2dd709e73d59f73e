import { lstatSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { parseDocument } from "yaml";
import { asNumber, asObject, asString, type JsonObject } from "../../../system/json";
import { inside, pathsIn } from "../../../system/disk/tree";
import { UserError } from "../../../system/user-error";
import { skillsUnder } from "../../skills/find";
import { readUserFile } from "../../kit/user-files";
import type { Proposal, Staged } from "../../learning/approvals";
import { lengthOf } from "../memory";
import { operationsOf } from "./staged";
import { freshRecord, timestamp } from "../skills/usage";
import { t } from "../../../text/l10n";

// Hermes' limits on what an agent writes.
const NAME = /^[a-z0-9][a-z0-9._-]{0,63}$/;
const SUPPORT_FILE = /^(?:references|templates|scripts|assets)\/./;
const MAX_CHARACTERS = 100_000;
const MAX_DESCRIPTION = 1024;
const MAX_NEW_DESCRIPTION = 60;
const FILE_ACTIONS = ["create", "edit", "patch", "write_file", "remove_file"];

type SkillProposal = Proposal & { folder: string; action: string };

function field(operation: JsonObject, name: string): string {
  const value = asString(operation[name]);
  if (value === undefined) throw new UserError(t("it has no {name}", { name }));
  return value;
}

/** Hermes finds a skill by its folder's name. */
export function folderNamed(root: string, name: string, folders = skillsUnder(root)): string | undefined {
  return folders.find((folder) => basename(folder) === name);
}

function folderOf(root: string, folders: string[], operation: JsonObject): string {
  const name = field(operation, "name");
  const found = folderNamed(root, name, folders);
  if (operation.action !== "create") {
    if (!found) throw new UserError(t("no skill in {root} is named {value}", { root, value: JSON.stringify(name) }));
    return inside(root, relative(root, found));
  }
  const parts = [asString(operation.category)?.trim() ?? "", name].filter((part, i) => part || i > 0);
  const invalid = parts.find((part) => !NAME.test(part));
  if (invalid !== undefined)
    throw new UserError(t("{value} is not a valid name for a skill or category", { value: JSON.stringify(invalid) }));
  if (found) throw new UserError(t("a skill named {name} already exists", { name }));
  return inside(root, join(...parts));
}

/** From Hermes 0.21 on, a `patch` with `content` is the way to rewrite a whole SKILL.md. */
function rewritesSkill({ action, content }: JsonObject): boolean {
  return action === "create" || action === "edit" || (action === "patch" && Boolean(content));
}

function fileOf(folder: string, operation: JsonObject): string {
  if (rewritesSkill(operation) || (operation.action === "patch" && !operation.file_path))
    return inside(folder, "SKILL.md");
  const given = field(operation, "file_path");
  const file = inside(folder, given);
  const isMain = file === join(folder, "SKILL.md");
  if (isMain && operation.action === "remove_file") throw new UserError(t("a skill needs its SKILL.md"));
  if (!isMain && !SUPPORT_FILE.test(given))
    throw new UserError(
      t("{value} is not under references, templates, scripts or assets", { value: JSON.stringify(given) }),
    );
  return file;
}

function patched(before: string | undefined, operation: JsonObject): string {
  // Hermes reads a file without its carriage returns, so its patches have none.
  const inFileStyle = (text: string): string => (before?.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text);
  const old = inFileStyle(field(operation, "old_string"));
  const parts = old && before !== undefined ? before.split(old) : [];
  if (parts.length < 2) throw new UserError(t("the text that it replaces is not there, or not exactly"));
  if (parts.length > 2 && operation.replace_all !== true)
    throw new UserError(t("the text that it replaces is there more than once"));
  return parts.join(inFileStyle(field(operation, "new_string")));
}

function resultOf(operation: JsonObject, text: string | undefined): Pick<Proposal, "after" | "removes" | "isBlind"> {
  if (rewritesSkill(operation)) {
    if (operation.action === "patch" && operation.old_string)
      throw new UserError(t("it is both a rewrite and a patch"));
    return { after: field(operation, "content"), isBlind: true };
  }
  if (operation.action === "patch") return { after: patched(text, operation) };
  if (operation.action === "write_file") return { after: field(operation, "file_content"), isBlind: true };
  if (text === undefined) throw new UserError(t("the file that it removes is not there"));
  return { after: "", removes: true, isBlind: true };
}

/** Every file of the skill, its SKILL.md first. They are only shown, so bytes that are not text do no harm. */
function deletionOf(folder: string): SkillProposal[] {
  const others = pathsIn(folder).filter((path) => path !== "SKILL.md" && lstatSync(join(folder, path)).isFile());
  return ["SKILL.md", ...others].map((path) => {
    const file = join(folder, path);
    const before = readFileSync(file, "utf8");
    return { folder, action: "delete", file, before, after: "", removes: true, isBlind: true };
  });
}

/** What would become of each file, with each operation applied to the result of those before it. Throws if one fails. */
export function proposeSkills({ owner: hermes }: Staged, payload: JsonObject): SkillProposal[] {
  const root = join(hermes, "skills");
  const folders = skillsUnder(root);
  const operations = operationsOf(payload);
  const [first] = operations;
  if (!first) throw new UserError(t("it has no operations"));
  if (first.action === "delete" && operations.length === 1) return deletionOf(folderOf(root, folders, first));

  const proposals = new Map<string, SkillProposal>();
  for (const operation of operations) {
    const action = asString(operation.action) ?? "";
    if (!FILE_ACTIONS.includes(action))
      throw new UserError(t("its action {value} is left to Hermes", { value: JSON.stringify(action) }));
    const folder = folderOf(root, folders, operation);
    if (action === "create") folders.push(folder);
    const file = fileOf(folder, operation);
    const earlier = proposals.get(file);
    if (earlier?.removes) throw new UserError(t("it changes {file} after removing it", { file: basename(file) }));
    const start = earlier ?? { folder, action, file, before: readUserFile(file) };
    proposals.set(file, { ...start, ...resultOf(operation, earlier?.after ?? start.before) });
  }
  return [...proposals.values()];
}

function checkFrontmatter(text: string, isNew: boolean): void {
  const [, yaml, body] = /^\uFEFF?---([^]*?)\n---\s*\n([^]*)$/.exec(text) ?? [];
  const document = parseDocument(yaml ?? "", { uniqueKeys: false });
  const { name, description } = (document.errors.length === 0 ? asObject(document.toJS()) : undefined) ?? {};
  if (name === undefined || description === undefined)
    throw new UserError(t("SKILL.md must open with valid YAML frontmatter that has a name and a description"));
  const limit = isNew ? MAX_NEW_DESCRIPTION : MAX_DESCRIPTION;
  if (lengthOf(asString(description)?.trim() ?? "") > limit)
    throw new UserError(t("its description is over {limit} characters", { limit }));
  if (!body?.trim()) throw new UserError(t("SKILL.md has nothing after its frontmatter"));
}

/** Apart from the proposal, so that one which Hermes would not take can still be shown, and corrected. */
export function checkSkill({ file, before, after, removes }: Proposal): void {
  if (lengthOf(after) > MAX_CHARACTERS)
    throw new UserError(
      t("{file} is over {limit} characters", { file: basename(file), limit: MAX_CHARACTERS.toLocaleString("en") }),
    );
  if (basename(file) === "SKILL.md" && !removes) checkFrontmatter(after, before === undefined);
}

/** What Hermes notes of an approved write. A skill that went through approval is the user's, whoever proposed it. */
export function usageAfter(action: string, record: JsonObject): JsonObject {
  if (action === "create") return freshRecord();
  const next = (count: unknown): number => (asNumber(count) ?? 0) + 1;
  return {
    patch_count: next(record.patch_count),
    patch_generation: next(record.patch_generation),
    last_patched_at: timestamp(),
  };
}
