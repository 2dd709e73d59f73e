import { statSync } from "node:fs";
import { join } from "node:path";
import { externalSkillFolders, memoryPlaces, skillFolders } from "../../agents/learning/places";
import { skillFolderOf } from "../../agents/learning/files";
import { redactAsIn } from "../../text/redact";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import { markAt } from "../../text/mark";
import { keptClaims } from "../../store/sessions/claims";
import type { Finding } from "../../learning/finding";
import type { Verdict } from "../../learning/rules/safety/verdict";
import { Lines } from "../../learning/markdown/lines";
import { readBlacklistText } from "../../store/settings/blacklist-file";
import { readText, replaceFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asObject, parseJson } from "../../system/json";
import { withOsLock } from "../../system/disk/os-lock";
import { digestOf, exists } from "../../system/disk/tree";
import { FORMAT, VERSION } from "../../store/version";
import { Linter } from "../lint/linter";
import { walk } from "../../system/disk/walk";
import { rounds } from "./snapshots";
import { A_CREDENTIAL } from "../../text/found";

// What the rules find in every skill and memory. It is kept, so that only what has changed is read again.

/** A warning or an error, in short. */
export interface Flag {
  file: string;
  line: number;
  rule: string;
  /** The text that it is about. */
  text: string;
  /** Finds its sentence again. A stored survey may lack this. */
  mark?: string;
  /** A safety error. A stored survey may lack this. */
  dangerous?: boolean;
}

export interface Surveyed {
  /** The folder of the skill that the file belongs to. */
  skill?: string | undefined;
  flags: Flag[];
  /** An agent can write a suppression comment too, so the user is told of these once. A stored survey may lack them. */
  suppressed?: Flag[];
  verdict: Verdict;
  stamp: string;
  /** The flags that the user has been told of, or that were there before we first looked. */
  told: string[];
}

interface Survey {
  /** Of our version and the blacklist, either of which changes what is found. */
  rules: string;
  /** When we first looked at the home (""), and at each project. */
  since: Record<string, number>;
  files: Record<string, Surveyed>;
}

export function flagOf(file: string, text: string, { rule, severity, start, end }: Finding): Flag {
  // A credential in a form that the redaction does not know must not be repeated either.
  const found = redactAsIn(text.slice(Math.max(0, start - 200), end + 200), text.slice(start, end));
  const about = rule === "safety/credential" ? A_CREDENTIAL : excerpt(found, 120);
  const dangerous = rule.startsWith("safety/") && severity === "error";
  return {
    file,
    line: new Lines(text).at(start) + 1,
    rule,
    text: about,
    mark: markAt(text, start),
    ...(dangerous && { dangerous }),
  };
}

/** A file that is written just after we looked can be dated a little before that. */
const FILE_CLOCK_LAG_MS = 50;

function keyOf({ rule, text }: Flag): string {
  return fingerprint(`${rule}\n${text}`);
}

function refresh(home: Home, projects: string[], survey: Survey): Surveyed[] {
  const rules = fingerprint(VERSION + (readBlacklistText(home) ?? ""));
  const linter = new Linter(home, undefined, projects);
  const now = Date.now();
  const sinceOf = (file: string): number =>
    survey.since[projects.find((project) => file.startsWith(join(project, "/"))) ?? ""] ?? now;
  // Evidence changes what is found in a file that has not changed.
  const refuted = new Set(keptClaims(home).claims.flatMap((claim) => (claim.refuted ? claim.file : [])));
  const places = [...skillFolders(home, projects), ...externalSkillFolders(home), ...memoryPlaces(home)];
  const current = [...walk(places)].flatMap((visit) => {
    const { file } = visit;
    const stats = visit.problem ? undefined : statSync(file, { throwIfNoEntry: false });
    const stamp = `${stats?.mtimeMs ?? ""} ${stats?.size ?? ""}`;
    const known = survey.files[file];
    if (known?.stamp === stamp && survey.rules === rules && !refuted.has(file)) return known;
    const checked = linter.file(visit);
    if (!checked) return [];
    const flagsOf = (findings: Finding[] = []): Flag[] =>
      findings.filter(({ severity }) => severity !== "info").map((found) => flagOf(file, checked.text, found));
    const [flags, suppressed] = [flagsOf(checked.findings), flagsOf(checked.suppressed)];
    const written = known ? known.stamp !== stamp : Math.max(stats?.mtimeMs ?? 0, stats?.ctimeMs ?? 0) > sinceOf(file);
    const told = written ? (known?.told ?? []) : [...flags, ...suppressed].map(keyOf);
    return (survey.files[file] = {
      skill: skillFolderOf(file),
      flags,
      suppressed,
      verdict: checked.verdict,
      stamp,
      told,
    });
  });
  for (const place of ["", ...projects]) survey.since[place] ??= now - FILE_CLOCK_LAG_MS;
  // Another project's files are checked again when it is next opened.
  const seen = new Set(current);
  const kept = Object.entries(survey.files).filter(
    ([file, one]) => seen.has(one) || (survey.rules === rules && exists(file)),
  );
  Object.assign(survey, { rules, files: Object.fromEntries(kept) });
  return current;
}

/** Brings the survey up to date, and lets `use` read it and mark flags as told. */
function withSurvey<T>(home: Home, projects: string[], use: (files: Surveyed[]) => T): T {
  const file = join(home.state, "survey.json");
  return withOsLock(join(home.state, "locks", "survey"), () => {
    const old = readText(file);
    const stored = asObject(parseJson(old));
    const usable = stored?.v === FORMAT && asObject(stored.files) && asObject(stored.since);
    const survey = usable ? (stored as unknown as Survey) : { v: FORMAT, rules: "", since: {}, files: {} };
    const result = use(refresh(home, projects, survey));
    const text = JSON.stringify(survey);
    if (text !== old) replaceFile(file, text);
    return result;
  });
}

export function survey(home: Home, projects: string[]): Surveyed[] {
  return withSurvey(home, projects, (files) => files);
}

/** The skill is just as the user's own rollback or restore left it. */
function wasPutBack(home: Home, skill: string): boolean {
  const slots = rounds(home).flatMap((round) => (["rollback", "restore"].includes(round.reason) ? round.slots : []));
  const digests = slots.filter(({ base, path }) => join(base, path) === skill).map(({ after }) => after);
  return digests.length > 0 && digests.includes(digestOf(skill));
}

/** What has been written since the last call and should not have been, however it got there. Each is given out once. */
export function takeNewFlags(home: Home, projects: string[]): Flag[] {
  const { enabled, gateLessons, gateScan } = home.config;
  const wanted = ({ rule }: Flag): boolean =>
    rule.startsWith("safety/")
      ? gateScan !== "off"
      : /^(?:lesson|blacklist\/custom)\//.test(rule) && gateLessons !== "off";
  return withSurvey(home, projects, (files) =>
    files.flatMap((surveyed) => {
      const all = [...surveyed.flags, ...(surveyed.suppressed ?? [])];
      const fresh = all.filter((flag) => enabled && wanted(flag) && !surveyed.told.includes(keyOf(flag)));
      surveyed.told = all.map(keyOf);
      return fresh.length > 0 && surveyed.skill && wasPutBack(home, surveyed.skill) ? [] : fresh;
    }),
  );
}
