import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { connectedAgents, instructionLimits } from "../../agents";
import { memoryLimitOf, skillFolderOf, subjectOf } from "../../agents/learning/files";
import { unchangedFrom } from "../../agents/skills/bundled";
import type { Blacklist } from "../../learning/blacklist/blacklist";
import { isSuspicion, isUsersOwn } from "../../learning/finding";
import { environmentFailure, negativeToolClaim } from "../../learning/rules/lesson/write-offs";
import type { Provenance } from "../../agents/skills/contracts";
import {
  lintNewText,
  lintText,
  tooLarge,
  partlyChecked,
  unchecked,
  type NewTextResult,
  type Result,
} from "../../learning/lint";
import type { Surroundings } from "../../learning/rule";
import { worstOf, type Verdict } from "../../learning/rules/safety/verdict";
import { isMemory, SIZE_LIMIT, type Subject } from "../../learning/subject";
import { decode, flawIn, hasNul } from "../../system/reading/decode";
import { readText } from "../../system/files";
import { instructionsFile } from "../../store/settings/instructions-file";
import { Investigator } from "./evidence";
import { loadBlacklist } from "./blacklist";
import { installedSkills } from "./places";
import { problemOf, walk, type Visit } from "../../system/disk/walk";
import { ProjectRules } from "./project-rules";
import type { ProjectHome } from "../../store/settings/project";
import { storedReview } from "./model-reviews";
import { withReview } from "../../learning/review/opinions";
import { t } from "../../text/l10n";

export interface Checked extends Result {
  file: string;
  text: string;
  subject: Subject;
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** An unchanged skill is its makers' work, and holds no lesson that an agent has learned. The user's own rules still hold. */
function asUnchanged(result: Result, from: Provenance): Result {
  const findings = result.findings.filter(({ rule }) => !rule.startsWith("lesson/"));
  if (from !== "bundled") return { ...result, findings };
  // An edit would stop a bundled skill's updates.
  const lowered = findings.map((found) => (isUsersOwn(found) ? found : { ...found, severity: "info" as const }));
  return { findings: lowered, verdict: "safe" };
}

/** Checks files against one view of the machine, each part of which is looked up when a rule first needs it. */
export class Linter {
  /** With the rules of the project that the session works in, if it is a session that asks. */
  readonly blacklist: Blacklist;
  readonly projectRules: ProjectRules;
  /** In the editor, and for `--review`: a model's opinion never fails a build or archives a skill. */
  showsModelReviews = false;
  readonly installedSkills = once(() => installedSkills(this.home, this.projects));
  /** The key of the session that is about to write, whose failures are evidence. */
  session: string | undefined;
  readonly investigator: Investigator;
  private readonly origins = new Map<string, Provenance | undefined>();

  constructor(
    readonly home: ProjectHome,
    usersOwn: Blacklist = loadBlacklist(home).blacklist,
    private readonly projects: readonly string[] = [],
  ) {
    this.investigator = new Investigator(home);
    this.projectRules = new ProjectRules(home);
    this.projectRules.addsUnaccepted = home.tightens === true;
    this.blacklist = this.projectRules.forProjects(usersOwn, home.projects);
  }

  /** Checks a text as the content of a file. Undefined when no agent would read that file. */
  text(file: string, text: string, subject = subjectOf(file, this.home)): Checked | undefined {
    if (!subject) return undefined;
    const sized = { ...subject, limit: isMemory(subject) ? memoryLimitOf(file, text) : undefined };
    const plain = lintText(text, sized, this.surroundings(file, subject));
    const hasFindings = plain.findings.length > 0 || Boolean(plain.suppressed?.length);
    const from = hasFindings ? this.unchangedFrom(file) : undefined;
    const result = from && text === readText(file) ? asUnchanged(plain, from) : plain;
    const review = this.showsModelReviews ? storedReview(this.home, text) : undefined;
    const findings = (review ? withReview(result.findings, review) : result.findings).filter(
      (found) => this.home.config.lessonNotices || !isSuspicion(found),
    );
    return { file, text, subject: sized, ...result, findings };
  }

  file({ file, problem }: Visit, subject = subjectOf(file, this.home)): Checked | undefined {
    if (!subject) return undefined;
    const skipped = (reason: string): Checked => ({ file, text: "", subject, ...unchecked(reason, this.blacklist) });
    if (problem) return skipped(problem);
    let bytes: Buffer;
    try {
      const stats = statSync(file);
      if (!stats.isFile()) return skipped(t("is a device or a pipe"));
      if (stats.size > SIZE_LIMIT) return skipped(tooLarge());
      bytes = readFileSync(file);
    } catch (error) {
      return skipped(problemOf(error));
    }
    const flaw = flawIn(bytes);
    if (flaw?.message === hasNul()) return skipped(t("is binary, or UTF-16 without a byte order mark"));
    const checked = this.text(file, decode(bytes), subject);
    if (!checked || !flaw) return checked;
    // The rest is still checked, or one stray byte would hide a danger.
    const { findings, verdict } = partlyChecked(
      t("Line {line} is {message}. Such text was not checked.", { line: flaw.line, message: flaw.message }),
      this.blacklist,
    );
    return { ...checked, findings: [...findings, ...checked.findings], verdict: worstOf([verdict, checked.verdict]) };
  }

  /** Checks text that an agent is about to save. */
  newText(text: string, subject: Subject, file?: string): NewTextResult {
    const witness = this.investigator.atWrite(file, this.session);
    return lintNewText(text, subject, { blacklist: this.blacklist, witness });
  }

  /** Reads a file for its claims alone, which the investigator then holds. Undefined for one that has no lessons. */
  claims(file: string): Pick<Checked, "text" | "subject"> | undefined {
    const subject = subjectOf(file, this.home);
    if (!subject || this.unchangedFrom(file) || statSync(file).size > SIZE_LIMIT) return undefined;
    const text = decode(readFileSync(file));
    lintText(text, subject, { witness: this.investigator.inFile(file) }, [environmentFailure, negativeToolClaim]);
    return { text, subject };
  }

  blacklistFor(file: string): Blacklist {
    return this.projectRules.forFile(this.blacklist, file);
  }

  /** Checks all of a skill's files. `unsaved` gives the text of any that an editor holds. */
  skill(folder: string, unsaved?: (file: string) => string | undefined): { files: Checked[]; verdict: Verdict } {
    const files = [...walk([folder])].flatMap((visit) => {
      if (relative(skillFolderOf(visit.file) ?? "", folder) !== "") return [];
      const text = unsaved?.(visit.file);
      return (text === undefined ? this.file(visit) : this.text(visit.file, text)) ?? [];
    });
    return { files, verdict: worstOf(files.map(({ verdict }) => verdict)) };
  }

  /** Where the skill that a file belongs to came from, if it is provably as its makers left it. */
  unchangedFrom(file: string): Provenance | undefined {
    const folder = skillFolderOf(file);
    if (folder === undefined) return undefined;
    if (!this.origins.has(folder)) this.origins.set(folder, unchangedFrom(folder, this.home));
    return this.origins.get(folder);
  }

  private surroundings(file: string, { kind }: Subject): Surroundings {
    const { home } = this;
    const common = {
      blacklist: this.blacklistFor(file),
      installedSkills: this.installedSkills,
      witness: this.investigator.inFile(file),
    };
    if (kind !== "instructions") return common;
    const inForce = instructionsFile(home);
    const supersededBy = relative(inForce, file) === "" ? undefined : inForce;
    return {
      ...common,
      instructions: {
        policy: home.config,
        connected: connectedAgents(home),
        limits: instructionLimits(),
        supersededBy,
      },
    };
  }
}
