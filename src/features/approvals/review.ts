import { basename } from "node:path";
import { configOf, isOn, SWITCHES } from "../../agents/hermes/config";
import { stagedWrites, type Proposal, type Staged } from "../../agents/hermes/pending";
import { checkMemory, proposeMemory } from "../../agents/hermes/pending-memory";
import { checkSkill, proposeSkill } from "../../agents/hermes/pending-skill";
import { subjectInSkill } from "../../agents/learning/files";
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
  const staged = stagedWrites(home).find((one) => one.id === id);
  if (!staged) throw new UserError(`no pending write has the id ${excerpt(id, 40)}; brake pending list shows them`);
  return staged;
}

function examine(linter: Linter, staged: Staged, review: Review, edited: string | undefined): void {
  const { payload, subsystem } = staged;
  if (!payload) throw new UserError("its record cannot be read");
  const skill = subsystem === "skills" ? proposeSkill(staged, payload, edited) : undefined;
  const { file, before, after } = skill ?? proposeMemory(staged, payload, edited);
  const found = newFindings(linter, {
    file,
    before,
    after,
    subject: skill && subjectInSkill(file, "hermes", basename(skill.folder)),
  });
  const findings = found ? [...found.own, ...found.lessons, ...found.safety] : [];
  review.proposal = { file, before, after };
  review.digest = fingerprint(JSON.stringify([file, before, payload]));
  review.findings = findings.map((one) => ({ ...flagOf(file, after, one), message: excerpt(one.message, 500) }));
  review.verdict = found?.verdict ?? "safe";
  if (skill) checkSkill(staged, payload, skill, edited !== undefined);
  else checkMemory(staged, payload, review.proposal);
  // Hermes runs its own scan at this point: always on memory, and on skills if that is switched on.
  if (review.verdict === "dangerous" && (!skill || isOn(configOf(staged.hermes), SWITCHES.scan)))
    throw new UserError("the scan finds it dangerous");
}

/** `edited` is the whole file as the user wants it, in place of what was staged. */
export function reviewOf(linter: Linter, staged: Staged, edited?: string): Review {
  const { id, subsystem, createdAt, payload } = staged;
  const review: Review = {
    ...{ id, subsystem, createdAt, origin: excerpt(staged.origin, 40), summary: excerpt(staged.summary) },
    action: excerpt(asString(payload?.action) ?? "unknown", 40),
    findings: [],
    verdict: "safe",
    hermesCommand: `/${subsystem} approve ${id}`,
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
  return stagedWrites(home).map((staged) => reviewOf(linter, staged));
}
