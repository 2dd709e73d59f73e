import { join } from "node:path";
import { approvals } from "../../agents";
import type { Proposal, Staged } from "../../agents/learning/approvals";
import { nameOf } from "../../agents/skills/name";
import { writeExactly, writeUserFile } from "../../agents/kit/user-files";
import { fingerprint } from "../../text/fingerprint";
import { readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asObject, asString, parseJson } from "../../system/json";
import { UserError } from "../../system/user-error";
import { FORMAT } from "../../store/version";
import { Linter } from "../lint/linter";
import { withSkillsLock } from "../skills/rounds";
import { findStaged, reviewOf } from "./review";

export interface Approval {
  /** The whole file as the user wants it, in place of what was staged. */
  edited?: string | undefined;
  /** The digest of the proposal that the user was shown. */
  expected?: string | undefined;
}

export interface Approved {
  id: string;
  file: string;
  warnings: string[];
}

/** Says what we are about to write, so that an approval which was killed halfway is finished and not made twice. */
function intentFile(home: Home, { file }: Staged): string {
  return join(home.state, "approving", `${fingerprint(file)}.json`);
}

function writtenBefore(home: Home, staged: Staged): string | undefined {
  const intent = asObject(parseJson(readText(intentFile(home, staged))));
  const file = asString(intent?.file);
  const text = file === undefined ? undefined : readText(file);
  const same = intent?.payload === fingerprint(JSON.stringify(staged.payload ?? null));
  return same && text !== undefined && fingerprint(text) === intent.after ? file : undefined;
}

function approvedProposal(home: Home, staged: Staged, { edited, expected }: Approval): Proposal {
  const { proposal, digest, refusal, hermesCommand } = reviewOf(new Linter(home), staged, edited);
  const why =
    refusal ??
    (expected !== undefined && expected !== digest ? "its target has changed since you looked at it" : undefined);
  if (why === undefined && proposal) return proposal;
  throw new UserError(
    `${staged.id} was not approved, and is kept: ${why ?? ""}. To leave it to Hermes, type there: ${hermesCommand}`,
  );
}

function write(home: Home, staged: Staged, { file, after }: Proposal): void {
  const intent = { v: FORMAT, file, after: fingerprint(after), payload: fingerprint(JSON.stringify(staged.payload)) };
  replaceFile(intentFile(home, staged), JSON.stringify(intent));
  // Hermes saves a memory without a byte order mark.
  if (staged.subsystem === "skills") writeUserFile(file, after);
  else writeExactly(file, after);
}

/** Under the agent's own lock, and from the target as it is then. */
function apply(home: Home, staged: Staged, approval: Approval): Omit<Approved, "id"> {
  let file = "";
  const prepare = (): (() => void) => {
    const proposal = approvedProposal(home, staged, approval);
    file = proposal.file;
    return () => write(home, staged, proposal);
  };
  const warnings = approvals().apply(staged, prepare, nameOf);
  return { file, warnings };
}

/** Throws, and keeps the record, when the write cannot be made exactly as it is shown. */
export function approve(home: Home, id: string, approval: Approval = {}): Approved {
  return withSkillsLock(home, () => {
    const staged = findStaged(home, id);
    const written = writtenBefore(home, staged);
    const result = written === undefined ? apply(home, staged, approval) : { file: written, warnings: [] };
    removeFile(staged.file);
    removeFile(intentFile(home, staged));
    return { id, ...result };
  });
}

export function reject(home: Home, id: string): { id: string } {
  withSkillsLock(home, () => removeFile(findStaged(home, id).file));
  return { id };
}
