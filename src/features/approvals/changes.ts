import { applyPatch, diffArrays, structuredPatch } from "diff";
import { approvals } from "../../agents";
import type { Proposal, Staged } from "../../agents/learning/approvals";
import type { Home } from "../../store/settings/home";
import { modifiedAt } from "../../system/files";
import { asNumber } from "../../system/json";
import { UserError } from "../../system/user-error";
import { fingerprint } from "../../text/fingerprint";
import { draftsOf, type Draft } from "./drafts";
import { keep, readKept } from "./kept";
import { t } from "../../text/l10n";

/** What approving would do to one file, with the user's edit in `after`. */
export interface Change extends Proposal {
  /** The result of the write as the agent staged it. */
  proposed: string;
  /** Writing `after` would wipe out something that was written there in the meantime. */
  clashes: boolean;
}

type Edit = Pick<Draft, "proposed" | "text">;

// A file may change between the user's edit and their approval, most often by the approval of another write. Their edit
// is then made again on what the write would give now. Undefined means that both have changed the same place.

function carryOverEntries({ proposed, text }: Edit, now: string): string | undefined {
  const { entries } = approvals();
  const result = entries.of(now);
  let place = 0;
  for (const { added, removed, value } of diffArrays(entries.of(proposed), entries.of(text))) {
    for (const entry of value) {
      // An entry that the user has moved up is there twice by now, and the later one is to go.
      const found = result.lastIndexOf(entry);
      if (added) result.splice(place++, 0, entry);
      else if (!removed) place = found < 0 ? place : found + 1;
      else if (found < 0) return undefined;
      else result.splice((place = found), 1);
    }
  }
  return entries.join(result);
}

function carryOverLines({ proposed, text }: Edit, now: string): string | undefined {
  const result = applyPatch(now, structuredPatch("", "", proposed, text, "", "", { context: 1 }));
  return result === false ? undefined : result;
}

export function carryOver(isMemory: boolean, edit: Edit, now: string): string | undefined {
  return (isMemory ? carryOverEntries : carryOverLines)(edit, now);
}

/** When the file got its present content. What we wrote on approval counts from when that write was staged. */
export function changedAt(home: Home, { file, before }: Proposal): number {
  const approved = readKept(home, "approved", file);
  const isAsWeLeftIt = before !== undefined && approved?.after === fingerprint(before);
  return (isAsWeLeftIt ? asNumber(approved.at) : undefined) ?? modifiedAt(file) ?? 0;
}

/**
 * A memory changes often, mostly in other entries. So we note what a write takes out of it while we know that to be what
 * the agent meant, and later it is harmless as long as it takes out the same.
 */
function wipesOutLaterChange(home: Home, staged: Staged, change: Omit<Change, "clashes">): boolean {
  if (!change.isBlind) return false;
  const hasChanged = changedAt(home, change) > staged.stagedAt;
  if (staged.subsystem !== "memory") return hasChanged;
  const effect = effectOf(staged, [change]);
  const isAsMeant = readKept(home, "meant", staged.file)?.effect === effect;
  if (!hasChanged && !isAsMeant) keep(home, "meant", staged.file, { effect });
  return hasChanged && !isAsMeant;
}

function changeOf(home: Home, staged: Staged, proposal: Proposal, draft: Draft | undefined): Change {
  const { before, after: proposed } = proposal;
  const isMemory = staged.subsystem === "memory";
  const change = { ...proposal, proposed };
  const wipesOut = wipesOutLaterChange(home, staged, change);
  if (!draft) return { ...change, clashes: wipesOut };
  const { entries } = approvals();
  const text = isMemory ? entries.join(entries.of(draft.text)) : draft.text;
  if (draft.before === before) return { ...change, after: text, clashes: false };
  const carried = carryOver(isMemory, draft, proposed);
  return { ...change, after: carried ?? text, clashes: carried === undefined || wipesOut };
}

/** Throws when there is no telling what the write would do. `edited` is a whole file, and goes before any draft. */
export function changesOf(home: Home, staged: Staged, edited?: string): Change[] {
  const proposals = approvals().propose(staged);
  if (edited !== undefined && (proposals.length > 1 || proposals[0]?.removes))
    throw new UserError(t("--edited is for a write that has one file as its result"));
  const drafts =
    edited === undefined
      ? draftsOf(home, staged.file)
      : proposals.map(({ file, before, after }) => ({ file, before, proposed: after, text: edited }));
  return proposals.map((proposal) => {
    const draft = drafts.find(({ file }) => file === proposal.file);
    return changeOf(home, staged, proposal, draft);
  });
}

/** Stays the same while the write takes out and puts in the same lines, whatever else happens to its files. */
export function effectOf({ payload }: Staged, changes: Omit<Change, "clashes">[]): string {
  const linesOf = (text = ""): string[] => text.split(/\r?\n/).filter((line) => line && line !== "§");
  const onlyIn = (one: string | undefined, other: string | undefined): string[] => {
    const known = new Set(linesOf(other));
    return linesOf(one).filter((line) => !known.has(line));
  };
  // What a write puts in is in its payload.
  const removed = changes.map(({ file, before, proposed }) => [file, onlyIn(before, proposed)]);
  return fingerprint(JSON.stringify([payload, removed]));
}
