import { setups } from "../agents";
import { Linter } from "../features/lint/linter";
import { storedReview } from "../features/lint/model-reviews";
import { agentReviewers, jobOf, review, sizeText } from "../features/lint/review";
import type { Home } from "../store/settings/home";
import { walk } from "../system/disk/walk";
import { UserError } from "../system/user-error";
import { counted, listed } from "../text/counted";
import { confirmed } from "./confirm";
import { warn } from "./output";
import { t } from "../text/l10n";
import { sentences } from "../text/punctuation";

/** Has the user's agent read the files whose text no model has read yet. Returns whether all of them now have a review. */
export async function reviewPaths(home: Home, paths: string[], agent: string | undefined): Promise<boolean> {
  const linter = new Linter(home);
  const jobs = [...walk(paths)].flatMap((visit) => (linter.unchangedFrom(visit.file) ? [] : jobOf(linter.file(visit))));
  const unread = (): typeof jobs => jobs.filter(({ text }) => !storedReview(home, text));
  const fresh = unread();
  if (fresh.length === 0) return true;
  const reviewer = agentReviewers(home).find(({ id }) => agent === undefined || id === agent);
  if (!reviewer) {
    const able = listed([...setups("reader").keys()], "disjunction");
    throw new UserError(
      agent === undefined
        ? t("a review needs {able} on PATH", { able })
        : t("{agent} cannot review here: that takes {able}, on PATH", { agent, able }),
    );
  }
  const plan = sentences(
    t("{files} will be sent to {agent}.", { files: counted(fresh.length, "file"), agent: reviewer.name }),
    sizeText(fresh),
  );
  if (!process.stdin.isTTY) warn(plan);
  else if (!(await confirmed(sentences(plan, t("Send?"))))) return true;
  const starting = (done: number): void =>
    warn(t("reading file {number} of {count}", { number: done + 1, count: fresh.length }));
  for (const problem of await review(linter, reviewer, fresh, { signal: new AbortController().signal, starting }))
    warn(problem);
  return unread().length === 0;
}
