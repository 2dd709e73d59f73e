import { basename, relative } from "node:path";
import { skillFolderOf, subjectOf } from "../../agents/learning/files";
import type { Severity } from "../../learning/finding";
import { worstOf, type Verdict } from "../../learning/rules/safety/verdict";
import { Lines } from "../../learning/markdown/lines";
import { encodingProblems } from "../../store/settings/encodings";
import type { Home } from "../../store/settings/home";
import { loadBlacklist } from "./blacklist";
import { Linter, type Checked } from "./linter";
import { isWithin } from "../../system/files";
import { walk } from "../../system/disk/walk";
import { t } from "../../text/l10n";

/** Lines and columns count from 1, columns in UTF-16 code units. The end is exclusive. */
export interface Located {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  rule: string;
  severity: Severity;
  message: string;
  /** On a safety finding in a skill: the verdict on that skill. */
  verdict?: Verdict;
}

export interface Report {
  findings: Located[];
  /** By the skill's folder, over those of its files that were checked. */
  verdicts: Map<string, Verdict>;
  files: number;
  /** What the user should know that is no finding. */
  notices: string[];
}

function locate({ text, findings }: Checked, file: string): Located[] {
  const lines = new Lines(text);
  return findings.map(({ start, end, rule, severity, message }) => {
    const [line, endLine] = [lines.at(start), lines.at(end)];
    const [column, endColumn] = [start - lines.start(line) + 1, end - lines.start(endLine) + 1];
    return { file, line: line + 1, column, endLine: endLine + 1, endColumn, rule, severity, message };
  });
}

/** Checks every file at or under some absolute paths. Those under `cwd` are named from there. */
export function lintPaths(home: Home, paths: readonly string[], cwd: string, withReviews = false): Report {
  const { blacklist, problem } = loadBlacklist(home);
  const linter = new Linter(home, blacklist, [cwd]);
  linter.projectRules.addsUnaccepted = true;
  linter.showsModelReviews = withReviews;
  const shown = (path: string): string => (isWithin(cwd, path) ? relative(cwd, path) || "." : path);
  const notices = problem
    ? [t("the blacklist has an error, so its last good rules are in force. {problem}", { problem })]
    : [];
  notices.push(...encodingProblems(home));
  const verdicts = new Map<string, Verdict>();
  const results = new Map<string, { skill?: string; found: Located[] }>();
  for (const visit of walk(paths)) {
    const { file } = visit;
    if (results.has(file)) continue;
    const named = paths.includes(file);
    // A draft of the blacklist can be checked by name, though only the one in the home is ever in force.
    const draft = named && basename(file) === "blacklist.yaml" ? ({ kind: "blacklist" } as const) : undefined;
    const checked = linter.file(visit, draft ?? subjectOf(file, home));
    if (!checked) {
      if (visit.problem)
        notices.push(t("{file} {problem}, so it was not checked", { file: shown(file), problem: visit.problem }));
      // A commit hook names every file of a commit, and most are none of ours.
      else if (named && paths.length === 1)
        notices.push(
          t("{file} is not a skill, memory or instruction file, so it was not checked", { file: shown(file) }),
        );
      continue;
    }
    const folder = checked.subject.skill === undefined ? undefined : skillFolderOf(file);
    const skill = folder && shown(folder);
    if (skill) verdicts.set(skill, worstOf([checked.verdict, verdicts.get(skill) ?? "safe"]));
    results.set(file, { skill, found: checked.findings.length > 0 ? locate(checked, shown(file)) : [] });
  }
  const findings = [...results.values()].flatMap(({ skill, found }) =>
    found.map((one) => (skill && one.rule.startsWith("safety/") ? { ...one, verdict: verdicts.get(skill) } : one)),
  );
  return { findings, verdicts, files: results.size, notices: [...notices, ...linter.projectRules.problems] };
}
