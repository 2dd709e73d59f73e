import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectedAgents, setups } from "../../agents";
import { asUser } from "../../agents/caller";
import { agentName } from "../../agents/names";
import { readReply, type Opinion } from "../../learning/review/opinions";
import { promptsFor } from "../../learning/review/prompt";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { findProgram } from "../../system/processes/programs";
import { counted } from "../../text/counted";
import { excerpt } from "../../text/excerpt";
import type { Checked, Linter } from "./linter";
import { storeReview } from "./model-reviews";
import { t } from "../../text/l10n";

// Has a model read skills and memories for what no rule or evidence decides.

const PROSE = ["skill", "reference", "memory", "journal", "context"];
const CHARACTERS_PER_TOKEN = 4;
const REPLY_MS = 5 * 60_000;
export const LONGEST_REPLY = 200_000;

/** One of the editor's models, or one of the user's agents. It gets no tools. */
export interface Reviewer {
  name: string;
  ask(prompt: string, signal: AbortSignal): Promise<string>;
}

export interface Job extends Checked {
  prompts: string[];
}

export function jobOf(checked: Checked | undefined): Job[] {
  if (!checked || !PROSE.includes(checked.subject.kind) || !checked.text.trim()) return [];
  const { text, findings } = checked;
  const flagged = findings
    .filter(({ rule }) => rule.startsWith("lesson/"))
    .map(({ start, end }) => text.slice(start, end));
  return [{ ...checked, prompts: promptsFor(text, flagged) }];
}

/** What the user is told before anything is sent. */
export function sizeText(jobs: Job[]): string {
  const prompts = jobs.flatMap((job) => job.prompts);
  const length = prompts.reduce((sum, prompt) => sum + prompt.length, 0);
  return t(
    "That is {characters} (roughly {tokens}) in {requests}. The secrets that we can recognise are redacted, and the model gets no tools.",
    {
      characters: counted(length, "character"),
      tokens: counted(Math.round(length / CHARACTERS_PER_TOKEN), "token"),
      requests: counted(prompts.length, "request"),
    },
  );
}

/** It runs in an empty folder, so that it loads no project's instructions or hooks. */
function askAgent(home: Home, program: string, args: string[], prompt: string, signal: AbortSignal): Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), "brake-review-"));
  const options = {
    cwd,
    env: asUser(home.env),
    signal,
    timeout: REPLY_MS,
    maxBuffer: LONGEST_REPLY,
    windowsHide: true,
  };
  return new Promise<string>((settle, fail) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      // The error's own message repeats the command line, and so the prompt.
      const said = (stderr.trim() || stdout.trim()).split("\n").at(-1);
      if (error)
        fail(new Error(said === "" ? t("it ended with {cause}", { cause: String(error.code ?? error.signal) }) : said));
      else settle(stdout);
    });
    // An agent that has failed reads no input, and its complaint says more than the broken pipe does.
    child.stdin?.on("error", () => undefined).end(args.includes(prompt) ? "" : prompt);
  }).finally(() => rmSync(cwd, { recursive: true, force: true, maxRetries: 3 }));
}

/** The agents on PATH that can answer with no tools, the connected ones first. */
export function agentReviewers(home: Home): (Reviewer & { id: string })[] {
  const connected = connectedAgents(home);
  return [...setups("reader")]
    .sort(([a], [b]) => Number(connected.includes(b)) - Number(connected.includes(a)))
    .flatMap(([id, reader]) => {
      const program = findProgram(reader.program, home.env);
      if (program === undefined) return [];
      const ask: Reviewer["ask"] = (prompt, signal) => askAgent(home, program, reader.args(prompt), prompt, signal);
      return { id, name: agentName(id), ask };
    });
}

/** A rewrite in which our own rules would find a danger or a bad lesson is not offered. */
function vetted(linter: Linter, job: Job, opinion: Opinion): Opinion {
  const { own, lessons, safety } = linter.newText(opinion.rewrite ?? "", job.subject);
  const isValid = [...own, ...lessons].every(({ severity }) => severity === "info") && safety.length === 0;
  return isValid ? opinion : { ...opinion, rewrite: undefined };
}

/** Stores a file's review, and returns how many remarks were left out. Undefined if a reply is not in the form asked for. */
async function reviewOne(
  linter: Linter,
  reviewer: Reviewer,
  job: Job,
  signal: AbortSignal,
): Promise<number | undefined> {
  const opinions: Opinion[] = [];
  let dropped = 0;
  for (const prompt of job.prompts) {
    const reply = await reviewer.ask(prompt, signal);
    signal.throwIfAborted();
    const read = readReply(reply, job.text);
    if (!read) return undefined;
    opinions.push(...read.opinions.map((one) => vetted(linter, job, one)));
    dropped += read.dropped;
  }
  storeReview(linter.home, job.text, { model: reviewer.name, opinions });
  return dropped;
}

/** Stores each file's review as it comes, so that a cancel loses none. Returns what went wrong. */
export async function review(
  linter: Linter,
  reviewer: Reviewer,
  jobs: Job[],
  { signal, starting }: { signal: AbortSignal; starting: (done: number) => void },
): Promise<string[]> {
  let [unreadable, dropped, ending] = [0, 0, ""];
  try {
    for (const [done, job] of jobs.entries()) {
      starting(done);
      const leftOut = await reviewOne(linter, reviewer, job, signal);
      if (leftOut === undefined) unreadable++;
      dropped += leftOut ?? 0;
    }
  } catch (error) {
    ending = signal.aborted
      ? t("The review was cancelled.")
      : t("The model refused or failed: {cause}", { cause: excerpt(messageOf(error)) });
  }
  return [
    ending,
    unreadable > 0 ? t("The model's reply for {files} could not be read.", { files: counted(unreadable, "file") }) : "",
    dropped > 0
      ? t("Left out {remarks} that quoted no real words or named no rule.", { remarks: counted(dropped, "remark") })
      : "",
  ].filter(Boolean);
}
