import { dirname } from "node:path";
import { readUserFile, removeIfEmpty, writeExactly, writeUserFile } from "../../agents/kit/user-files";
import type { Proposal, Staged } from "../../agents/learning/approvals";
import type { Home } from "../../store/settings/home";
import { removeFile } from "../../system/files";
import { asArray, asString } from "../../system/json";
import { fingerprint } from "../../text/fingerprint";
import { changedAt, type Change } from "./changes";
import { keep, keptFile, readKept } from "./kept";

// Writing an approved change. We first note what we are about to write, so that an approval which was killed halfway
// is finished, and not made twice. The caller holds the agent's lock.

function payloadPrint({ payload }: Staged): string {
  return fingerprint(JSON.stringify(payload ?? null));
}

/** Writes one file of a staged write, or with no text removes it. */
export function put({ subsystem }: Staged, file: string, text: string | undefined): void {
  // Hermes saves a memory without a byte order mark.
  if (text !== undefined) (subsystem === "memory" ? writeExactly : writeUserFile)(file, text);
  else if (removeFile(file)) removeIfEmpty(dirname(file));
}

function resultOf({ after, removes }: Proposal): string | undefined {
  return removes ? undefined : after;
}

/** If an approval of this write got as far as its first file, writes the others. Returns the files. */
export function finishInterrupted(home: Home, staged: Staged): string[] | undefined {
  const intent = readKept(home, "approving", staged.file);
  const file = asString(intent?.file);
  if (file === undefined || intent?.payload !== payloadPrint(staged)) return undefined;
  const text = readUserFile(file);
  if ((text === undefined ? undefined : fingerprint(text)) !== intent.after) return undefined;
  const rest = asArray(intent.rest) as Proposal[];
  for (const proposal of rest)
    if (readUserFile(proposal.file) === proposal.before) put(staged, proposal.file, resultOf(proposal));
  return [file, ...rest.map((proposal) => proposal.file)];
}

/** Writes all the files, or none. */
export function writeChanges(home: Home, staged: Staged, changes: Change[]): void {
  const [first, ...rest] = changes as [Change, ...Change[]];
  const after = first.removes ? undefined : fingerprint(first.after);
  keep(home, "approving", staged.file, { file: first.file, after, payload: payloadPrint(staged), rest });
  const written: Change[] = [];
  try {
    for (const change of changes) {
      // The agent's later writes may build on this one, but not on the user's edit of it.
      const at = change.after === change.proposed ? Math.max(changedAt(home, change), staged.stagedAt) : Date.now();
      keep(home, "approved", change.file, { after: fingerprint(change.after), at });
      put(staged, change.file, resultOf(change));
      written.push(change);
    }
  } catch (error) {
    for (const { file, before } of written.reverse()) put(staged, file, before);
    removeFile(keptFile(home, "approving", staged.file));
    throw error;
  }
}
