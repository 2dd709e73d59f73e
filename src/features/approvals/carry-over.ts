import { applyPatch, structuredPatch } from "diff";
import { approvals } from "../../agents";
import type { Draft } from "./drafts";

// A file may change between the user's edit and their approval, most often by the approval of another write. Their edit
// is then made again on what the write would give now. Undefined means that both have changed the same place.

export function carryOverEntries({ proposed, text }: Draft, now: string): string | undefined {
  const { entries } = approvals();
  const [old, edited, current] = [entries.of(proposed), entries.of(text), entries.of(now)];
  const removed = old.filter((entry) => !edited.includes(entry));
  const added = edited.filter((entry) => !old.includes(entry));
  if (removed.some((entry) => !current.includes(entry))) return undefined;
  const kept = current.filter((entry) => !removed.includes(entry));
  const place = removed.length > 0 ? current.findIndex((entry) => removed.includes(entry)) : kept.length;
  return entries.join(kept.toSpliced(place, 0, ...added));
}

export function carryOverLines({ proposed, text }: Draft, now: string): string | undefined {
  const result = applyPatch(now, structuredPatch("", "", proposed, text, "", "", { context: 1 }));
  return result === false ? undefined : result;
}
