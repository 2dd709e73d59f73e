import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { connectedAgents, instructionLimits } from "../../agents";
import { memoryLimitOf, skillFolderOf, subjectOf } from "../../agents/learning/files";
import { isAsShipped } from "../../agents/skills/bundled";
import type { Blacklist } from "../../learning/blacklist/blacklist";
import { isSuspicion, isUsersOwn } from "../../learning/finding";
import type { Machine } from "../../learning/rules/lesson/evidence";
import {
  lintNewText,
  lintText,
  TOO_LARGE,
  partlyChecked,
  unchecked,
  type NewTextResult,
  type Result,
} from "../../learning/lint";
import type { Surroundings } from "../../learning/rule";
import { worstOf, type Verdict } from "../../learning/rules/safety/verdict";
import { SIZE_LIMIT, type Subject } from "../../learning/subject";
import { decode, flawIn, HAS_NUL } from "../../system/reading/decode";
import { modifiedAt, readText } from "../../system/files";
import { instructionsFile } from "../../store/settings/instructions-file";
import { toolSuccesses } from "./tool-successes";
import { loadBlacklist } from "./blacklist";
import { installedSkills } from "./places";
import { findProgram } from "../../system/processes/programs";
import { problemOf, walk, type Visit } from "../../system/disk/walk";
import { ProjectRules } from "./project-rules";
import type { ProjectHome } from "../../store/settings/project";
import { storedReview } from "./model-reviews";
import { withReview } from "../../learning/review/opinions";

export interface Checked extends Result {
  file: string;
  text: string;
  subject: Subject;
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** The user's own rules still hold. */
function asNotices({ findings }: Result): Result {
  const lowered = findings.map((found) => (isUsersOwn(found) ? found : { ...found, severity: "info" as const }));
  return { findings: lowered, verdict: "safe" };
}

/** Checks files against one view of the machine, each part of which is looked up when a rule first needs it. */
export class Linter {
  /** With the rules of the project that the session works in, if it is a session that asks. */
  readonly blacklist: Blacklist;
  readonly projectRules: ProjectRules;
  /** In the editor alone: a model's opinion never fails a build or archives a skill. */
  showsModelReviews = false;
  readonly installedSkills = once(() => installedSkills(this.home, this.projects));
  private readonly successes = once(() => toolSuccesses(this.home));
  private readonly shipped = new Map<string, boolean>();
  private readonly programs = new Map<string, string | undefined>();

  constructor(
    readonly home: ProjectHome,
    usersOwn: Blacklist = loadBlacklist(home).blacklist,
    private readonly projects: readonly string[] = [],
  ) {
    this.projectRules = new ProjectRules(home);
    this.blacklist = this.projectRules.forProjects(usersOwn, home.projects);
  }

  /** Checks a text as the content of a file. Undefined when no agent would read that file. */
  text(file: string, text: string, subject = subjectOf(file, this.home)): Checked | undefined {
    if (!subject) return undefined;
    const sized = { ...subject, limit: memoryLimitOf(file, text) };
    const plain = lintText(text, sized, this.surroundings(file, subject));
    const result = this.needsNoWarning(file, text, plain) ? asNotices(plain) : plain;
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
      if (!stats.isFile()) return skipped("is a device or a pipe");
      if (stats.size > SIZE_LIMIT) return skipped(TOO_LARGE);
      bytes = readFileSync(file);
    } catch (error) {
      return skipped(problemOf(error));
    }
    const flaw = flawIn(bytes);
    if (flaw?.message === HAS_NUL) return skipped("is binary, or UTF-16 without a byte order mark");
    const checked = this.text(file, decode(bytes), subject);
    if (!checked || !flaw) return checked;
    // The rest is still checked, or one stray byte would hide a danger.
    const { findings, verdict } = partlyChecked(
      `Line ${flaw.line} is ${flaw.message}. Such text was not checked.`,
      this.blacklist,
    );
    return { ...checked, findings: [...findings, ...checked.findings], verdict: worstOf([verdict, checked.verdict]) };
  }

  /** Checks text that an agent is about to save. */
  newText(text: string, subject: Subject): NewTextResult {
    return lintNewText(text, subject, { blacklist: this.blacklist, machine: this.machine(() => Infinity) });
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

  /** A bundled skill that nobody has touched is its makers' work, and an edit would stop its updates. */
  private needsNoWarning(file: string, text: string, { findings, suppressed = [] }: Result): boolean {
    if ([...findings, ...suppressed].every(({ severity }) => severity === "info")) return false;
    const folder = skillFolderOf(file);
    if (folder === undefined) return false;
    if (!this.shipped.has(folder)) this.shipped.set(folder, isAsShipped(folder, this.home));
    return this.shipped.get(folder) === true && text === readText(file);
  }

  private machine(writtenAt: () => number): Machine {
    const { env } = this.home;
    return {
      program: (name) => {
        if (!this.programs.has(name)) this.programs.set(name, findProgram(name, env));
        return this.programs.get(name);
      },
      isSet: (variable) => Boolean(env[variable]),
      successes: once(() => {
        const since = writtenAt();
        return new Map(since === Infinity ? [] : [...this.successes()].filter(([, time]) => time > since));
      }),
    };
  }

  private surroundings(file: string, { kind }: Subject): Surroundings {
    const { home } = this;
    const blacklist = this.projectRules.forFile(this.blacklist, file);
    const common = {
      blacklist,
      installedSkills: this.installedSkills,
      machine: this.machine(() => modifiedAt(file) ?? Infinity),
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
