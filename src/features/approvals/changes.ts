import { applyPatch, structuredPatch } from "diff";
import { approvals } from "../../agents";
import type { Proposal, Staged } from "../../agents/learning/approvals";
import type { Home } from "../../store/settings/home";
import { modifiedAt } from "../../system/files";
import { asNumber } from "../../system/json";
import { UserError } from "../../system/user-error";
import { fingerprint } from "../../text/fingerprint";
import { draftsOf, type Draft } from "./drafts";
import { readKept } from "./kept";

/** What approving would do to one file, with the user's edit in `after`. */
export interface Change extends Proposal {
  /** The result of the write as the agent staged it. */
  proposed: string;
  /** Writing `after` would wipe out something that was written there in the meantime. */
  clashes: boolean;
}

// A file may change between the user's edit and their approval, most often by the approval of another write. Their edit
// is then made again on what the write would give now. Undefined means that both have changed the same place.

function carryOverEntries({ proposed, text }: Draft, now: string): string | undefined {
  const { entries } = approvals();
  const [old, edited, current] = [entries.of(proposed), entries.of(text), entries.of(now)];
  const removed = old.filter((entry) => !edited.includes(entry));
  const added = edited.filter((entry) => !old.includes(entry));
  if (removed.some((entry) => !current.includes(entry))) return undefined;
  const kept = current.filter((entry) => !removed.includes(entry));
  const place = removed.length > 0 ? current.findIndex((entry) => removed.includes(entry)) : kept.length;
  return entries.join(kept.toSpliced(place, 0, ...added));
}

function carryOverLines({ proposed, text }: Draft, now: string): string | undefined {
  const result = applyPatch(now, structuredPatch("", "", proposed, text, "", "", { context: 1 }));
  return result === false ? undefined : result;
}

/** When the file got its present content. What we wrote on approval counts from when that write was staged. */
export function changedAt(home: Home, { file, before }: Proposal): number {
  const approved = readKept(home, "approved", file);
  const isAsWeLeftIt = before !== undefined && approved?.after === fingerprint(before);
  return (isAsWeLeftIt ? asNumber(approved.at) : undefined) ?? modifiedAt(file) ?? 0;
}

function changeOf(home: Home, staged: Staged, proposal: Proposal, draft: Draft | undefined): Change {
  const { before, after: proposed, isBlind = false } = proposal;
  const isMemory = staged.subsystem === "memory";
  const change = { ...proposal, proposed };
  if (!draft) return { ...change, clashes: isBlind && changedAt(home, proposal) > staged.stagedAt };
  const { entries } = approvals();
  const text = isMemory ? entries.join(entries.of(draft.text)) : draft.text;
  if (draft.before === before) return { ...change, after: text, clashes: false };
  const carried = (isMemory ? carryOverEntries : carryOverLines)(draft, proposed);
  const clashes = carried === undefined || (isBlind && changedAt(home, proposal) > staged.stagedAt);
  return { ...change, after: carried ?? text, clashes };
}

/** Throws when there is no telling what the write would do. `edited` is a whole file, and goes before any draft. */
export function changesOf(home: Home, staged: Staged, edited?: string): Change[] {
  const proposals = approvals().propose(staged);
  if (edited !== undefined && (proposals.length > 1 || proposals[0]?.removes))
    throw new UserError("--edited is for a write that has one file as its result");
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
export function effectOf({ payload }: Staged, changes: Change[]): string {
  const linesOf = (text = ""): string[] => text.split(/\r?\n/).filter((line) => line && line !== "§");
  const onlyIn = (one: string | undefined, other: string | undefined): string[] => {
    const known = new Set(linesOf(other));
    return linesOf(one).filter((line) => !known.has(line));
  };
  // What a write puts in is in its payload.
  const removed = changes.map(({ file, before, proposed }) => [file, onlyIn(before, proposed)]);
  return fingerprint(JSON.stringify([payload, removed]));
}
