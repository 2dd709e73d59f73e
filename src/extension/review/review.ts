import { setImmediate as breathe } from "node:timers/promises";
import * as vscode from "vscode";
import { externalSkillFolders, memoryPlaces, skillFolders } from "../../agents/learning/places";
import { Linter } from "../../features/lint/linter";
import { storedReview } from "../../features/lint/model-reviews";
import { rewritesOf, type ModelReview } from "../../learning/review/opinions";
import { jobOf, review, sizeText, type Job, type Reviewer } from "../../features/lint/review";
import { UserError } from "../../system/user-error";
import { walk } from "../../system/disk/walk";
import { counted } from "../../text/counted";
import { excerpt } from "../../text/excerpt";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { reviewers } from "./ask-model";
import { showRewrite, type Rewrite } from "./rewrites";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { choice, runCommand } from "../editor/choices";

// The command Review with a Model.

function activeFile(linter: Linter): Job[] {
  const document = vscode.window.activeTextEditor?.document;
  const jobs = jobOf(document && linter.text(document.uri.fsPath, document.getText()));
  if (jobs.length === 0) throw new UserError(t("open a skill or a memory first"));
  return jobs;
}

async function allSkills({ home, projects }: Brake, linter: Linter): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const visit of walk([...memoryPlaces(home), ...skillFolders(home, projects), ...externalSkillFolders(home)])) {
    if (!linter.unchangedFrom(visit.file)) jobs.push(...jobOf(linter.file(visit)));
    await breathe();
  }
  if (jobs.length === 0) throw new UserError(t("no skills or memories were found"));
  return jobs;
}

async function chooseReviewer({ home }: Brake, jobs: Job[]): Promise<Reviewer | undefined> {
  const items = (await reviewers(home)).map((reviewer) => ({ ...reviewer, label: reviewer.name }));
  if (items.length > 1) return vscode.window.showQuickPick(items, { title: t("Review with which model?") });
  const copy = async (): Promise<void> => {
    await vscode.env.clipboard.writeText(jobs.flatMap(({ prompts }) => prompts).join("\n\n"));
    notify("info", t("The prompt is copied. Paste it into any chat."));
  };
  if (items.length === 0)
    notify(
      "warning",
      t("No model was found. Install Claude Code, Hermes or a model extension, or ask any chat yourself."),
      choice(t("Copy Prompt"), copy),
      choice(t("Find an Extension"), () =>
        vscode.commands.executeCommand("workbench.extensions.search", "@tag:language-models"),
      ),
    );
  return items[0];
}

async function mayBeSent(jobs: Job[], model: string): Promise<boolean> {
  const question = t("Send {files} to {model}?", { files: counted(jobs.length, "file"), model });
  const options = { modal: true, detail: sizeText(jobs) };
  return (await vscode.window.showInformationMessage(question, options, { title: t("Send") })) !== undefined;
}

function send(linter: Linter, reviewer: Reviewer, jobs: Job[]): Thenable<string[]> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: t("Reviewing with a model"),
    cancellable: true,
  };
  return vscode.window.withProgress(options, (progress, token) => {
    const control = new AbortController();
    token.onCancellationRequested(() => control.abort());
    const starting = (done: number): void =>
      progress.report({
        message: t("file {number} of {total}", { number: done + 1, total: jobs.length }),
        increment: done && 100 / jobs.length,
      });
    return review(linter, reviewer, jobs, { signal: control.signal, starting });
  });
}

async function chooseRewrite(brake: Brake, rewrites: Rewrite[]): Promise<void> {
  const items = rewrites.map((rewrite) => ({
    rewrite,
    label: excerpt(rewrite.file),
    description: counted(rewrite.edits.length, "change"),
  }));
  const picked =
    items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { title: t("Which rewrite?") });
  if (picked) await showRewrite(brake, picked.rewrite);
}

function report(brake: Brake, reviewed: (Job & ModelReview)[], problems: string[]): void {
  const opinions = reviewed.flatMap((job) => job.opinions);
  const bad = opinions.filter((opinion) => opinion.bad).length;
  const result = t("In {files}, the model sees {lessons} and dismisses {count}.", {
    files: counted(reviewed.length, "file"),
    lessons: counted(bad, "bad lesson"),
    count: opinions.length - bad,
  });
  const rewrites = reviewed
    .map((job) => ({ ...job, edits: rewritesOf(job.opinions) }))
    .filter(({ edits }) => edits.length > 0);
  notify(
    problems.length > 0 ? "warning" : "info",
    sentences(...problems, ...(reviewed.length > 0 ? [result] : [])),
    rewrites.length > 0 && choice(t("Show Rewrites"), () => chooseRewrite(brake, rewrites)),
    bad > 0 && choice(t("Show Problems"), () => runCommand("checkAllSkills")),
  );
}

/** Nothing is sent before the user has seen how much, and no text is sent twice. */
export async function reviewWithModel(brake: Brake, scope: "file" | "skills"): Promise<void> {
  const { home, projects } = brake;
  const linter = new Linter(home, undefined, projects);
  const jobs = scope === "file" ? activeFile(linter) : await allSkills(brake, linter);
  const fresh = jobs.filter(({ text }) => !storedReview(home, text));
  let problems: string[] = [];
  if (fresh.length > 0) {
    const reviewer = await chooseReviewer(brake, fresh);
    if (!reviewer || !(await mayBeSent(fresh, reviewer.name))) return;
    problems = await send(linter, reviewer, fresh);
  }
  const reviewed = jobs.flatMap((job) => {
    const stored = storedReview(home, job.text);
    return stored ? { ...job, ...stored } : [];
  });
  report(brake, reviewed, problems);
}
