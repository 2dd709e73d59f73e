import { applyPatch, structuredPatch } from "diff";
import { join } from "node:path";
import { backUp, readUserFile, writeUserFile } from "../../agents/kit/user-files";
import { skillFolderOf } from "../../agents/learning/files";
import { inventory } from "../../agents/skills/inventory";
import { applyEdits, titled, type Finding, type Fix } from "../../learning/finding";
import { conditioning } from "../../learning/fixes/condition";
import { removals } from "../../learning/fixes/remove";
import { Page } from "../../learning/markdown/page";
import { storedItems } from "../../store/presence/inbox";
import { keptClaims, type KeptClaim } from "../../store/sessions/claims";
import type { Home } from "../../store/settings/home";
import { FORMAT } from "../../store/version";
import { withOsLock } from "../../system/disk/os-lock";
import { exists } from "../../system/disk/tree";
import { readText, removeFile, replaceFile } from "../../system/files";
import { asArray, asObject, asString, parseJson } from "../../system/json";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";
import { markedSpan } from "../../text/mark";
import { checkClaims } from "../lint/check-claims";
import { Linter } from "../lint/linter";
import type { Fixed } from "./wording";
import { t } from "../../text/l10n";

// Takes bad lessons out of files, or rewrites them as conditions. Each file is backed up, and the last fix can be undone.

/** A file, with the backups of how it was before a fix and after it. */
interface Change {
  file: string;
  before: string;
  after: string;
  /** What was known of its claims, which an undo brings back with them. */
  claims: KeptClaim[];
}

/** A file to fix. With a mark, only the lesson in that sentence. */
export interface Target {
  file: string;
  mark?: string | undefined;
}

/** Each fix reads the text anew. */
const MOST_FIXES = 100;

function lastFixFile(home: Home): string {
  return join(home.root, "backups", "last-fix.json");
}

/** Hermes changes a memory only while it holds the lock beside it. */
function whileLocked<T>(file: string, work: () => T): T {
  return exists(`${file}.lock`) ? withOsLock(`${file}.lock`, work) : work();
}

/** A lesson goes if nothing else goes with it. Otherwise it becomes a condition. */
function safeFix(page: Page, found: Finding): (Fix & Pick<Fixed, "how">) | undefined {
  const [removal] = removals(page, found);
  const [rewrite] = titled("", conditioning(page, found));
  return removal ? { ...removal, how: "removed" } : rewrite && { ...rewrite, how: "rewritten" };
}

function fixedText(linter: Linter, { file, mark }: Target, original: string): { text: string; fixed: Fixed[] } {
  const fixed: Fixed[] = [];
  const tried = new Set<string>();
  let text = original;
  for (let checked; fixed.length < MOST_FIXES && (checked = linter.text(file, text));) {
    const page = new Page(text, checked.subject);
    const only = mark === undefined ? { start: 0, end: Infinity } : markedSpan(text, mark);
    // A lesson that its fix has left standing would be fixed for ever.
    const keyOf = (found: Finding): string => `${page.lines.at(found.start)} ${page.slice(found)} ${page.lines.count}`;
    const lessons = checked.findings
      .filter(({ rule, severity }) => rule.startsWith("lesson/") && severity !== "info")
      .filter((found) => only && found.start < only.end && found.end > only.start && !tried.has(keyOf(found)));
    const found = lessons.find((one) => safeFix(page, one));
    const fix = found && safeFix(page, found);
    if (!found || !fix) break;
    tried.add(keyOf(found));
    fixed.push({ file, how: fix.how, words: excerpt(page.slice(found), 80) });
    text = applyEdits(text, fix.edits);
  }
  return { text, fixed };
}

export function fixLessons(home: Home, targets: Target[]): Fixed[] {
  checkClaims(home, []);
  const linter = new Linter(home);
  const changes: Change[] = [];
  const all = targets.flatMap((target) =>
    whileLocked(target.file, () => {
      const { file } = target;
      const original = readUserFile(file) ?? "";
      const { text, fixed } = fixedText(linter, target, original);
      if (text === original) return [];
      const before = backUp(home, file, original);
      const after = before.replace(/\.bak$/, ".fixed");
      replaceFile(after, text);
      changes.push({ file, before, after, claims: keptClaims(home).claims.filter((claim) => claim.file === file) });
      replaceFile(lastFixFile(home), JSON.stringify({ v: FORMAT, changes }));
      writeUserFile(file, text);
      return fixed;
    }),
  );
  if (all.length > 0) checkClaims(home, []);
  return all;
}

/** The lessons that these items of the inbox are about. */
export function targetsOf(home: Home, ids: string[]): Target[] {
  return storedItems(home).flatMap(({ id, file, facts }) => {
    const mark = asString(asObject(facts)?.mark);
    return ids.includes(id) && file !== undefined && mark !== undefined ? { file, mark } : [];
  });
}

export function fixItem(home: Home, id: string): Fixed[] {
  return fixLessons(home, targetsOf(home, [id]));
}

/** In bulk, a skill is changed only if an agent provably created it. The user must name any other. */
export function mayFixInBulk(home: Home, projects: string[], named: string[]): (file: string) => boolean {
  const skills = inventory(home, projects).filter(({ provenance }) => provenance === "agent-created");
  return (file) => {
    const folder = skillFolderOf(file);
    if (folder === undefined || named.includes(file) || named.includes(folder)) return true;
    return skills.some((skill) => skill.folder === folder);
  };
}

function undo({ file, before, after }: Change): void {
  const [original, fixed] = [readUserFile(before), readText(after)];
  if (original === undefined || fixed === undefined) throw new UserError(t("the backup {before} is gone", { before }));
  const now = readUserFile(file) ?? "";
  if (now === original) return;
  // What was saved since stays. Most often it was added at the end.
  const patch = structuredPatch("", "", fixed, original, "", "", { context: 1 });
  const hasGrown = fixed !== "" && now.startsWith(fixed);
  const restored = hasGrown
    ? original + now.slice(fixed.length)
    : fixed === "" && now !== ""
      ? false
      : applyPatch(now, patch);
  if (restored === false)
    throw new UserError(
      t("{file} has changed in the same place since, so it was left as it is. Its earlier text is in {before}", {
        file,
        before,
      }),
    );
  writeUserFile(file, restored);
}

/** Puts back what the last fix changed. Returns the files. */
export function undoFix(home: Home): string[] {
  const changes = asArray(asObject(parseJson(readText(lastFixFile(home))))?.changes) as Change[];
  if (changes.length === 0) throw new UserError(t("there is no fix to undo"));
  for (const change of changes.toReversed()) whileLocked(change.file, () => undo(change));
  removeFile(lastFixFile(home));
  checkClaims(
    home,
    [],
    changes.flatMap(({ claims }) => claims),
  );
  return [...new Set(changes.map(({ file }) => file))];
}
