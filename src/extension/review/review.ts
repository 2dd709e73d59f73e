import { setImmediate as breathe } from "node:timers/promises";
import * as vscode from "vscode";
import { externalSkillFolders, skillFolders } from "../../agents/learning/places";
import { Linter, type Checked } from "../../features/lint/linter";
import { storedReview, storeReview } from "../../features/lint/model-reviews";
import { rewritesOf, type ModelReview, type Opinion } from "../../learning/review/opinions";
import { promptsFor } from "../../learning/review/prompt";
import { messageOf } from "../../system/files";
import { UserError } from "../../system/user-error";
import { walk } from "../../system/disk/walk";
import { counted } from "../../text/counted";
import { excerpt } from "../../text/excerpt";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { askModel, chooseModel } from "./ask-model";
import { showRewrite, type Rewrite } from "./rewrites";

// The command Review with a Model.

const PROSE = ["skill", "reference", "memory", "journal", "context"];
const CHARACTERS_PER_TOKEN = 4;

interface Job extends Checked {
  prompts: string[];
}

function jobOf(checked: Checked | undefined): Job[] {
  if (!checked || !PROSE.includes(checked.subject.kind) || !checked.text.trim()) return [];
  const { text, findings } = checked;
  const lessons = findings.filter(({ rule }) => rule.startsWith("lesson/"));
  return [
    {
      ...checked,
      prompts: promptsFor(
        text,
        lessons.map(({ start, end }) => text.slice(start, end)),
      ),
    },
  ];
}

function activeFile(linter: Linter): Job[] {
  const document = vscode.window.activeTextEditor?.document;
  const jobs = jobOf(document && linter.text(document.uri.fsPath, document.getText()));
  if (jobs.length === 0) throw new UserError("open a skill or a memory first");
  return jobs;
}

async function allSkills({ home, projects }: Brake, linter: Linter): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const visit of walk([...skillFolders(home, projects), ...externalSkillFolders(home)])) {
    jobs.push(...jobOf(linter.file(visit)));
    await breathe();
  }
  if (jobs.length === 0) throw new UserError("no skills were found");
  return jobs;
}

async function mayBeSent(jobs: Job[], model: string): Promise<boolean> {
  const prompts = jobs.flatMap((job) => job.prompts);
  const length = prompts.reduce((sum, prompt) => sum + prompt.length, 0);
  const size = `${counted(length, "character")} (roughly ${counted(Math.round(length / CHARACTERS_PER_TOKEN), "token")})`;
  const detail = `That is ${size} in ${counted(prompts.length, "request")}. The secrets that we can recognise are redacted, and the model gets no tools.`;
  const question = `Send ${counted(jobs.length, "file")} to ${model}?`;
  return (await vscode.window.showInformationMessage(question, { modal: true, detail }, "Send")) === "Send";
}

/** A rewrite in which our own rules would find a danger or a bad lesson is not offered. */
function vetted(linter: Linter, job: Job, opinion: Opinion): Opinion {
  const { own, lessons, safety } = linter.newText(opinion.rewrite ?? "", job.subject);
  const isValid = [...own, ...lessons].every(({ severity }) => severity === "info") && safety.length === 0;
  return isValid ? opinion : { ...opinion, rewrite: undefined };
}

/** Stores each file's review as it comes, so that a cancel loses none. Returns what went wrong. */
function send(linter: Linter, model: vscode.LanguageModelChat, name: string, jobs: Job[]): Thenable<string[]> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Reviewing with a model",
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (progress, token) => {
    const cancelled = new Promise<undefined>((settle) => token.onCancellationRequested(() => settle(undefined)));
    let [unreadable, dropped] = [0, 0];
    let ending = "";
    for (const [done, job] of jobs.entries()) {
      progress.report({ message: `file ${done + 1} of ${jobs.length}`, increment: done && 100 / jobs.length });
      const answer = await Promise.race([askModel(model, job, token), cancelled]).catch((error: unknown) => {
        ending = `The model refused or failed: ${excerpt(messageOf(error))}`;
      });
      if (token.isCancellationRequested) ending = "The review was cancelled.";
      if (ending) break;
      if (answer)
        storeReview(linter.home, job.text, {
          model: name,
          opinions: answer.opinions.map((one) => vetted(linter, job, one)),
        });
      else unreadable++;
      dropped += answer?.dropped ?? 0;
    }
    return [
      ending,
      unreadable > 0 ? `The model's reply for ${counted(unreadable, "file")} could not be read.` : "",
      dropped > 0 ? `Left out ${counted(dropped, "remark")} that quoted no real words or named no rule.` : "",
    ].filter(Boolean);
  });
}

async function chooseRewrite(brake: Brake, rewrites: Rewrite[]): Promise<void> {
  const items = rewrites.map((rewrite) => ({
    rewrite,
    label: excerpt(rewrite.file),
    description: counted(rewrite.edits.length, "change"),
  }));
  const picked = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { title: "Which rewrite?" });
  if (picked) await showRewrite(brake, picked.rewrite);
}

function report(brake: Brake, reviewed: (Job & ModelReview)[], problems: string[]): void {
  const opinions = reviewed.flatMap((job) => job.opinions);
  const bad = opinions.filter((opinion) => opinion.bad).length;
  const result = `In ${counted(reviewed.length, "file")}, the model sees ${counted(bad, "bad lesson")} and dismisses ${opinions.length - bad}.`;
  const rewrites = reviewed
    .map((job) => ({ ...job, edits: rewritesOf(job.opinions) }))
    .filter(({ edits }) => edits.length > 0);
  notify(problems.length > 0 ? "warning" : "info", [...problems, ...(reviewed.length > 0 ? [result] : [])].join(" "), {
    ...(rewrites.length > 0 && { "Show Rewrites": () => chooseRewrite(brake, rewrites) }),
    ...(bad > 0 && { "Show Problems": () => vscode.commands.executeCommand("agentBrake.checkAllSkills") }),
  });
}

/** Nothing is sent before the user has seen how much, and no text is sent twice. */
export async function reviewWithModel(brake: Brake, scope: "file" | "skills"): Promise<void> {
  const { home, projects } = brake;
  const linter = new Linter(home, undefined, projects);
  const jobs = scope === "file" ? activeFile(linter) : await allSkills(brake, linter);
  const fresh = jobs.filter(({ text }) => !storedReview(home, text));
  let problems: string[] = [];
  if (fresh.length > 0) {
    const model = await chooseModel();
    const name = excerpt(model?.name ?? "", 60);
    if (!model || !(await mayBeSent(fresh, name))) return;
    problems = await send(linter, model, name, fresh);
  }
  const reviewed = jobs.flatMap((job) => {
    const review = storedReview(home, job.text);
    return review ? { ...job, ...review } : [];
  });
  report(brake, reviewed, problems);
}
