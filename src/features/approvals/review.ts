import { approvals } from "../../agents";
import type { Proposal, Staged, Operation } from "../../agents/learning/approvals";
import { inventory, type Skill } from "../../agents/skills/inventory";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import type { Finding } from "../../learning/finding";
import { worstOf, type Verdict } from "../../learning/rules/safety/verdict";
import { messageOf } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asString } from "../../system/json";
import { UserError } from "../../system/user-error";
import { newFindings } from "../gate/new-findings";
import { Linter } from "../lint/linter";
import { whyFixed } from "../skills/archive";
import { flagOf, type Flag } from "../skills/survey";
import { changesOf, effectOf, type Change } from "./changes";
import { draftsOf, type Draft } from "./drafts";
import { t } from "../../text/l10n";

interface Scan {
  findings: (Flag & Pick<Finding, "message" | "quotes">)[];
  /** `unchecked` when we found nothing, but could not scan all of it. */
  verdict: Verdict | "unchecked";
}

/** A staged write, as the user is shown it. */
export interface Review extends Scan, Pick<Staged, "id" | "subsystem" | "origin" | "createdAt" | "summary"> {
  action: string;
  /** One for each file. Empty when there is no telling what it would do, and `text` then says what it asks for. */
  changes: Change[];
  text?: string;
  /** The first of the changes. */
  proposal?: Proposal;
  /** For approving only what was shown: `digest` covers the whole files, and `effect` the lines that change. */
  digest?: string;
  effect?: string;
  /** The user has saved a version of their own. Hermes' command knows nothing of that. */
  edited: boolean;
  /** Why we cannot approve it as it stands. */
  refusal?: string;
  /** The only objection is that it would wipe out a later change, which the user may want. */
  needsOverwrite?: boolean;
  /** What to type in a Hermes chat instead. */
  hermesCommand: string;
  record: string;
}

function operationHeading({ action, skill, path }: Operation, { subsystem }: Staged): string {
  if (subsystem === "memory") return t("A change to the memory: {action}", { action });
  const facts = { action, skill: skill ?? t("without a name"), path: path ?? "" };
  return path
    ? t("A change to the skill {skill}, file {path}: {action}", facts)
    : t("A change to the skill {skill}: {action}", facts);
}

function operationText(operation: Operation, staged: Staged): string[] {
  const { oldText, newText } = operation;
  return [
    operationHeading(operation, staged),
    ...(oldText ? [`${t("Old text:")}\n${oldText}`] : []),
    ...(newText ? [`${t("New text:")}\n${newText}`] : []),
  ];
}

/** A staged write in words, for when it fits no file and so has no diff. */
function stagedText(staged: Staged, drafts: Draft[]): string {
  const operations = approvals().operations(staged);
  return [
    ...operations.flatMap((operation) => operationText(operation, staged)),
    ...drafts.map(({ file, text }) => `${t("Your version of {file}:", { file })}\n${text}`),
    t("The record is {file}", { file: staged.file }),
  ].join("\n\n");
}

export function findStaged(home: Home, id: string): Staged {
  const staged = approvals()
    .staged(home)
    .find((one) => one.id === id);
  if (!staged)
    throw new UserError(t("no pending write has the id {id}; brake pending list shows them", { id: excerpt(id, 40) }));
  return staged;
}

/** The skill that a deletion means, if it may be archived. */
export function skillToDelete(home: Home, folder: string | undefined): Skill {
  const all = inventory(home, []);
  const skill = all.find((one) => one.folder === folder);
  const why = skill ? whyFixed(skill, all) : t("it is not among Hermes' skills");
  if (!skill || why) throw new UserError(t("the skill is not ours to archive, since {why}", { why: why ?? "" }));
  return skill;
}

function scan(linter: Linter, files: Proposal[], isComplete: boolean): Scan {
  const scans = files
    .filter(({ removes }) => !removes)
    .map((proposal): Partial<Scan> => {
      const { file, after } = proposal;
      const found = newFindings(linter, proposal);
      if (!found) return {};
      const findings = [...found.own, ...found.lessons, ...found.safety].map((one) => ({
        ...flagOf(file, after, one),
        message: excerpt(one.message, 500),
        quotes: one.quotes,
      }));
      return { findings, verdict: found.verdict };
    });
  const verdicts = scans.flatMap(({ verdict }) => (verdict === undefined || verdict === "unchecked" ? [] : [verdict]));
  const worst = worstOf(verdicts);
  return {
    findings: scans.flatMap(({ findings = [] }) => findings),
    verdict: worst === "safe" && (!isComplete || verdicts.length < scans.length) ? "unchecked" : worst,
  };
}

/** A write that fits no file can still be approved in Hermes, so its words are scanned by themselves. */
function scanAlone(linter: Linter, staged: Staged): Scan {
  const texts = approvals()
    .operations(staged)
    .flatMap(({ newText }) => newText ?? []);
  const pieces = texts.map((after): Proposal => ({ file: staged.file, is: "memory", before: undefined, after }));
  return scan(linter, pieces, false);
}

/** Another pending write, which creates a skill that this one changes. */
function creationBefore(home: Home, staged: Staged): Staged | undefined {
  const skillsIn = (write: Staged, created: boolean): string[] =>
    approvals()
      .operations(write)
      .flatMap(({ action, skill }) => ((action === "create") === created ? (skill ?? []) : []));
  const changed = skillsIn(staged, false);
  return approvals()
    .staged(home)
    .filter(({ owner, file }) => owner === staged.owner && file !== staged.file)
    .find((other) => skillsIn(other, true).some((skill) => changed.includes(skill)));
}

function examine(linter: Linter, staged: Staged, review: Review, edited: string | undefined): void {
  const changes = changesOf(linter.home, staged, edited);
  const [{ file, before, after, action, folder }] = changes as [Change];
  const befores = changes.flatMap((change) => [change.file, change.before]);
  Object.assign(review, scan(linter, changes, true), {
    changes,
    proposal: { file, before, after },
    digest: fingerprint(JSON.stringify([...befores, staged.payload])),
    effect: effectOf(staged, changes),
  });
  approvals().check(staged, changes, review.verdict === "dangerous");
  if (action === "delete") skillToDelete(linter.home, folder);
  const clash = changes.find(({ clashes }) => clashes);
  if (!clash) return;
  review.needsOverwrite = true;
  throw new UserError(
    t("{file} has changed since this was staged, and that change would be lost", { file: clash.file }),
  );
}

/** `edited` is the whole file as the user wants it, in place of what was staged. */
export function reviewOf(linter: Linter, staged: Staged, edited?: string): Review {
  const { id, subsystem, createdAt, payload } = staged;
  const drafts = draftsOf(linter.home, staged.file);
  const review: Review = {
    ...{ id, subsystem, createdAt, origin: excerpt(staged.origin, 40), summary: excerpt(staged.summary) },
    action: excerpt(asString(payload?.action) ?? "unknown", 40),
    changes: [],
    findings: [],
    verdict: "unchecked",
    edited: edited !== undefined || drafts.length > 0,
    hermesCommand: approvals().command(staged),
    record: staged.file,
  };
  try {
    examine(linter, staged, review, edited);
  } catch (error) {
    review.refusal = excerpt(messageOf(error), 400);
  }
  if (review.changes.length > 0) return review;
  const creation = creationBefore(linter.home, staged);
  if (creation)
    review.refusal = t("it changes a skill that {id} creates, so approve that write first", { id: creation.id });
  return { ...review, ...scanAlone(linter, staged), text: stagedText(staged, drafts) };
}

export function reviews(home: Home): Review[] {
  const linter = new Linter(home);
  return approvals()
    .staged(home)
    .map((staged) => reviewOf(linter, staged));
}
