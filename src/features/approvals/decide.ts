import { utimesSync } from "node:fs";
import { approvals } from "../../agents";
import type { Staged } from "../../agents/learning/approvals";
import { nameOf } from "../../agents/skills/name";
import { excerpt } from "../../text/excerpt";
import { readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asNumber, asString } from "../../system/json";
import { UserError } from "../../system/user-error";
import { Linter } from "../lint/linter";
import { archiveSlots } from "../skills/archive";
import { rollback } from "../skills/rollback";
import { runRound, withSkillsLock } from "../skills/rounds";
import type { Change } from "./changes";
import { dropDrafts } from "./drafts";
import { keep, keptFile, pruneKept, readKept } from "./kept";
import { findStaged, reviewOf, skillToDelete, type Review } from "./review";
import { undoWrites, type Written } from "./undo";
import { finishInterrupted, writeChanges } from "./write";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

export interface Approval {
  /** The whole file as the user wants it, in place of what was staged. */
  edited?: string | undefined;
  /** The digest or the effect of the review that the user was shown. */
  expected?: string | undefined;
  /** Even if that wipes out a later change. */
  overwrite?: boolean | undefined;
}

export interface Approved {
  id: string;
  /** The first of `files`. */
  file: string | undefined;
  files: string[];
  warnings: string[];
}

/** What an approval did: it wrote files, or archived a skill after a snapshot. */
interface Done {
  writes?: Written[];
  snapshot?: string | null;
}

type Applied = Pick<Approved, "files" | "warnings">;

function adviceFor({ needsOverwrite, edited, hermesCommand }: Review): string[] {
  return [
    ...(needsOverwrite ? [t("To write it anyway, add --overwrite.")] : []),
    // Hermes would write the agent's text, not the user's.
    ...(edited ? [] : [t("To leave it to Hermes, type there: {command}", { command: hermesCommand })]),
  ];
}

function approvedChanges(home: Home, staged: Staged, { edited, expected, overwrite }: Approval): Change[] {
  const review = reviewOf(new Linter(home), staged, edited);
  const kept = (cause: string): string => t("{id} was not approved, and is kept: {cause}.", { id: staged.id, cause });
  if (review.refusal !== undefined && !(overwrite && review.needsOverwrite))
    throw new UserError(sentences(kept(review.refusal), ...adviceFor(review)));
  if (expected !== undefined && expected !== review.digest && expected !== review.effect)
    throw new UserError(kept(t("its target has changed since you looked at it")));
  return review.changes;
}

/** Keeps the record with what its approval does, for `keepDays`. */
function keepUndo(home: Home, staged: Staged, done: Done): void {
  keep(home, "undo", staged.id, {
    file: staged.file,
    text: readText(staged.file),
    stagedAt: staged.stagedAt,
    staged,
    ...done,
  });
}

/** We delete nothing: the skill is archived, after a snapshot. */
function archiveDeleted(home: Home, staged: Staged, approval: Approval): Applied {
  const changes = approvedChanges(home, staged, approval);
  const skill = skillToDelete(home, changes[0]?.folder);
  const { warnings, snapshot } = runRound(home, "archive", archiveSlots(home, skill));
  keepUndo(home, staged, { snapshot });
  const note = t("{name} was archived, not deleted. To bring it back: brake skills restore {name}", {
    name: skill.name,
  });
  return { files: changes.map(({ file }) => file), warnings: [note, ...warnings] };
}

/** Under the agent's own lock, and from the targets as they are then. */
function apply(home: Home, staged: Staged, approval: Approval): Applied {
  const agent = approvals();
  if (agent.operations(staged)[0]?.action === "delete") return archiveDeleted(home, staged, approval);
  return agent.locked(staged, () => {
    const finished = finishInterrupted(home, staged);
    if (finished) return { files: finished, warnings: [] };
    const changes = approvedChanges(home, staged, approval);
    keepUndo(home, staged, {
      writes: changes.map(({ file, before, after, removes }) => ({ file, before, after, removes })),
    });
    const warnings = agent.recorded(staged, changes, () => writeChanges(home, staged, changes), nameOf);
    return { files: changes.map(({ file }) => file), warnings };
  });
}

function deciding<T>(home: Home, work: () => T): T {
  return withSkillsLock(home, () => {
    pruneKept(home, approvals().files(home));
    return work();
  });
}

/** Throws, and keeps the record, when the write cannot be made exactly as it is shown. */
export function approve(home: Home, id: string, approval: Approval = {}): Approved {
  return deciding(home, () => {
    const staged = findStaged(home, id);
    const { files, warnings } = apply(home, staged, approval);
    removeFile(staged.file);
    removeFile(keptFile(home, "approving", staged.file));
    dropDrafts(home, staged.file);
    return { id, file: files[0], files, warnings };
  });
}

/** The record and the user's draft are kept for `keepDays`, so that this can be undone. */
export function reject(home: Home, id: string): { id: string } {
  deciding(home, () => {
    const { file, stagedAt } = findStaged(home, id);
    keep(home, "rejected", id, { file, text: readText(file), stagedAt });
    removeFile(file);
  });
  return { id };
}

/** Undoes a rejection or an approval, and puts the write back among those that wait. */
export function restore(home: Home, id: string): { id: string } {
  const shelf = readKept(home, "rejected", id) ? "rejected" : "undo";
  const kept = readKept(home, shelf, id);
  const [file, text] = [asString(kept?.file), asString(kept?.text)];
  if (file === undefined || text === undefined)
    throw new UserError(t("no rejected or approved write has the id {id}", { id: excerpt(id, 40) }));
  const { staged, writes, snapshot } = kept as Done & { staged?: Staged };
  if (snapshot && "changed" in rollback(home, [], { id: snapshot }))
    throw new UserError(t("{id} was not undone: its skill has changed since. See brake skills history", { id }));
  return withSkillsLock(home, () => {
    if (staged && writes) undoWrites(home, staged, writes);
    replaceFile(file, text);
    // Its time says which changes to its target came after it.
    const seconds = (asNumber(kept?.stagedAt) ?? 0) / 1000;
    utimesSync(file, seconds, seconds);
    removeFile(keptFile(home, shelf, id));
    return { id };
  });
}
