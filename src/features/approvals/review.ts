import { approvals } from "../../agents";
import type { Proposal, Staged } from "../../agents/learning/approvals";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import type { Verdict } from "../../learning/rules/safety/verdict";
import { messageOf } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asString } from "../../system/json";
import { UserError } from "../../system/user-error";
import { newFindings } from "../gate/new-findings";
import { Linter } from "../lint/linter";
import { flagOf, type Flag } from "../skills/survey";

/** A staged write, as the user is shown it. */
export interface Review extends Pick<Staged, "id" | "subsystem" | "origin" | "createdAt" | "summary"> {
  action: string;
  /** Absent when there is no telling what it would do. */
  proposal?: Proposal;
  /** Of the proposal, for approving exactly what was shown. */
  digest?: string;
  findings: (Flag & { message: string })[];
  verdict: Verdict;
  /** Why we cannot approve it as it stands. */
  refusal?: string;
  /** What to type in a Hermes chat instead. */
  hermesCommand: string;
  record: string;
}

export function findStaged(home: Home, id: string): Staged {
  const staged = approvals()
    .staged(home)
    .find((one) => one.id === id);
  if (!staged) throw new UserError(`no pending write has the id ${excerpt(id, 40)}; brake pending list shows them`);
  return staged;
}

function examine(linter: Linter, staged: Staged, review: Review, edited: string | undefined): void {
  const { file, before, after, is, check } = approvals().propose(staged, edited);
  const found = newFindings(linter, { file, before, after, is });
  const findings = found ? [...found.own, ...found.lessons, ...found.safety] : [];
  review.proposal = { file, before, after };
  review.digest = fingerprint(JSON.stringify([file, before, staged.payload]));
  review.findings = findings.map((one) => ({ ...flagOf(file, after, one), message: excerpt(one.message, 500) }));
  review.verdict = found?.verdict ?? "safe";
  check(review.verdict === "dangerous");
}

/** `edited` is the whole file as the user wants it, in place of what was staged. */
export function reviewOf(linter: Linter, staged: Staged, edited?: string): Review {
  const { id, subsystem, createdAt, payload } = staged;
  const review: Review = {
    ...{ id, subsystem, createdAt, origin: excerpt(staged.origin, 40), summary: excerpt(staged.summary) },
    action: excerpt(asString(payload?.action) ?? "unknown", 40),
    findings: [],
    verdict: "safe",
    hermesCommand: approvals().command(staged),
    record: staged.file,
  };
  try {
    examine(linter, staged, review, edited);
  } catch (error) {
    review.refusal = excerpt(messageOf(error), 400);
  }
  return review;
}

export function reviews(home: Home): Review[] {
  const linter = new Linter(home);
  return approvals()
    .staged(home)
    .map((staged) => reviewOf(linter, staged));
}
