import { markOf } from "../classify/marks";
import type { Page } from "../classify/outcome/web-page";
import type { Step } from "../classify/step";
import type { AgentHistory } from "./history";
import type { Streak } from "./streak";
import type { Tally } from "./tallies";

const TOGETHER_MS = 1500;
const FORM = "password-form";
const SIGN_IN_CODE =
  /(?:log.?in|sign.?in|auth(?!or))[^ ]*\.(?:[jt]sx?|vue|svelte|html|py|rb|go|php|java|kt|cs|rs|exs?)\b/i;

/** Whether the agent works on a sign-in, or in a folder that is named like the site. The site may then be the project's. */
function mayBeOwnSite({ editedSignIn }: AgentHistory, { name }: Page, folder = ""): boolean {
  const project = folder.toLowerCase().split(/[/\\]/).findLast(Boolean) ?? "";
  const words = project.split(/[-_. ]/);
  return editedSignIn ?? [...words, words.join("")].some((word) => markOf(word) === name);
}

/**
 * A browser call succeeds while its page turns a sign-in down. That is a failure where the page is a third party's form
 * and the agent has acted on it, once for each act: looking again is no new attempt.
 */
export function withPageRefusal(history: AgentHistory, step: Step, folder?: string): Step {
  if (step.effect === "edit" && SIGN_IN_CODE.test(step.action)) history.editedSignIn = true;
  if (!step.page) return step;
  const { site, isForm, acted, refusal, ofProvider } = step.page;
  const before: Page = history.page ?? {};
  const page = {
    site: site ?? before.site,
    name: step.page.name ?? before.name,
    isForm: isForm ?? (site ? undefined : before.isForm),
    acted: acted ?? before.acted,
  };
  const refused =
    refusal !== undefined && page.acted && (page.site ? page.site === "third-party" && page.isForm : ofProvider);
  history.page = refused || (site && !isForm) ? { ...page, acted: undefined } : page;
  if (!refused) return step;
  const isOwn = !ofProvider && mayBeOwnSite(history, page, folder);
  const failure = { error: refusal, errorHash: FORM, signIn: isOwn ? undefined : true } as const;
  const checks = { signIn: isOwn ? "own-site" : FORM } as const;
  return { ...step, actionHash: FORM, programHash: FORM, failure, outputHash: undefined, checks };
}

/** Counts the failed sign-ins: those of the same program, and those of others with no successful command between. */
export function signInTally({ streaks, replacedStreaks }: AgentHistory, latest: Streak): Tally {
  const runsAt = ({ attempts }: Streak): number | undefined => attempts.at(-1)?.successfulRuns;
  const isParallel = ({ lastBatch }: Streak): boolean => lastBatch !== undefined && lastBatch === latest.lastBatch;
  const earlier = [...replacedStreaks, ...streaks]
    .filter((other) => other !== latest && other.failure.signIn && !other.gotRound && !isParallel(other))
    .filter((other) => other.programHash === latest.programHash || runsAt(other) === runsAt(latest));
  const attempts = [...earlier, latest].flatMap((streak) => streak.attempts).sort((a, b) => a.at - b.at);
  // Some agents do not mark parallel calls, so different calls that end at nearly the same time count once.
  const together = attempts.filter(({ at, callHash }, i) => {
    const before = attempts[i - 1];
    return latest.lastBatch === undefined && before && before.callHash !== callHash && at - before.at < TOGETHER_MS;
  });
  return { ...latest, count: attempts.length - together.length };
}
