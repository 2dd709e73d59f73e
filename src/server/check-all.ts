import { setImmediate as nextTurn } from "node:timers/promises";
import type { CancellationToken } from "vscode-languageserver/node";
import { skillFolderOf, subjectOf } from "../agents/learning/files";
import { homePlaces } from "../features/lint/places";
import type { CheckAllResult } from "../features/lint/protocol";
import { walk, type Visit } from "../system/disk/walk";
import { worstOf, type Verdict } from "../learning/rules/safety/verdict";
import type { Workspace } from "./workspace";

/** How long the work may hold the server before it lets a keystroke or a cancellation in. */
const SLICE_MS = 25;

export async function checkAll(
  workspace: Workspace,
  token: CancellationToken,
  report: (done: number, total: number) => void,
): Promise<CheckAllResult> {
  const { home } = workspace.linter;
  const visits = new Map<string, Visit>();
  const skills = new Map<string, { name: string; verdict: Verdict }>();
  const result = { files: 0, findings: 0, suppressed: 0 };
  let sliceEnd = 0;
  const mayGoOn = async (): Promise<boolean> => {
    if (Date.now() < sliceEnd) return true;
    report(result.files, visits.size);
    await nextTurn();
    sliceEnd = Date.now() + SLICE_MS;
    return !token.isCancellationRequested;
  };

  for (const visit of walk([...homePlaces(home), ...workspace.folders])) {
    if (!(await mayGoOn())) break;
    if (subjectOf(visit.file, home)) visits.set(visit.file, visit);
  }
  for (const visit of visits.values()) {
    if (token.isCancellationRequested || !(await mayGoOn())) break;
    const checked = workspace.list(visit);
    result.files++;
    result.findings += checked?.findings.length ?? 0;
    result.suppressed += checked?.suppressed?.length ?? 0;
    const name = checked?.subject.skill;
    if (!checked || name === undefined) continue;
    const folder = skillFolderOf(visit.file) ?? name;
    skills.set(folder, { name, verdict: worstOf([checked.verdict, skills.get(folder)?.verdict ?? "safe"]) });
  }
  const named = (wanted: Verdict): string[] =>
    [...skills.values()].filter(({ verdict }) => verdict === wanted).map(({ name }) => name);
  return { ...result, dangerous: named("dangerous"), caution: named("caution") };
}
