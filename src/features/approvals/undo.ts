import { approvals } from "../../agents";
import { readUserFile } from "../../agents/kit/user-files";
import type { Staged } from "../../agents/learning/approvals";
import type { Home } from "../../store/settings/home";
import { UserError } from "../../system/user-error";
import { fingerprint } from "../../text/fingerprint";
import { carryOver, type Change } from "./changes";
import { keep, keptFile } from "./kept";
import { put } from "./write";
import { t } from "../../text/l10n";

/** What an approval did to one file. */
export type Written = Pick<Change, "file" | "before" | "after" | "removes">;

/** The file without the approved change, but with whatever has been written there since. */
function withoutChange(home: Home, staged: Staged, { file, before, after, removes }: Written): string | undefined {
  const now = readUserFile(file);
  if (now === before || now === (removes ? undefined : after)) return before;
  const isMemory = staged.subsystem === "memory";
  const mayMerge = now !== undefined && !removes && (isMemory || before !== undefined);
  const merged = mayMerge ? carryOver(isMemory, { proposed: after, text: before ?? "" }, now) : undefined;
  if (merged !== undefined) return merged;
  const kept = keptFile(home, "undo", staged.id);
  throw new UserError(
    t("{id} was not undone: {file} has since changed in the same place. Its earlier text is in {kept}", {
      id: staged.id,
      file,
      kept,
    }),
  );
}

/** Takes an approval back in all its files, or in none. */
export function undoWrites(home: Home, staged: Staged, writes: Written[]): void {
  approvals().locked(staged, () => {
    const results = writes.map((written) => ({ file: written.file, text: withoutChange(home, staged, written) }));
    for (const { file, text } of results) {
      // Our own undoing is no later change that the write would wipe out if it is approved again.
      const isAsBefore =
        text !== undefined && writes.some((written) => written.file === file && written.before === text);
      if (isAsBefore) keep(home, "approved", file, { after: fingerprint(text), at: staged.stagedAt });
      put(staged, file, text);
    }
  });
}
