import type { Call } from "../call";
import type { Applied } from "../checks";
import { sampleWords } from "../streaks/word-sample";
import { pageOf, type Page } from "./outcome/web-page";
import { stopToldIn } from "../../text/tags";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import { describeGui, storedGui, type Gui } from "../computer-use/gui";
import { contentOf, type Content } from "./content";
import { delegationOf, type Delegation } from "./delegation";
import { isIgnored } from "./ignore";
import { intentOf, isTestRun, wordsOf } from "./intent";
import { failureOf, type Failure } from "./outcome/failure";
import { outcomeOf } from "./outcome/outcome";
import { withoutOwnPart } from "./outcome/own-output";
import { reportOf, type Report } from "./outcome/report";
import { isCumulative, isPassingCheck, isWatching, resultOf, shapeOf } from "./outcome/success";
import { ownCommandOf, type OwnCommand } from "../../shell/own-command";
import { reportsFailure } from "./reports-failure";

/** What the engine keeps of a call. It is written to the log, so it holds fingerprints and excerpts only. */
export interface Step {
  at: number;
  /** The agent's name for the tool. */
  tool: string;
  /** The call, as people and the model are shown it. */
  action: string;
  /** Equal for identical calls. */
  callHash: string;
  /** Equal for rewordings of one action, so that a success ends the failures of its variants. */
  actionHash: string;
  /** Equal for calls of the same programs, or of the same tool. */
  programHash: string;
  /** `none` is for our own commands, and for calls that were interrupted or refused. */
  effect: "read" | "edit" | "run" | "none";
  /** It changes files before it runs something. */
  edits?: true | undefined;
  /** `waits` is for a call such as `sleep`. `watches` is for one that checks something that changes by itself. */
  pace?: "waits" | "watches" | undefined;
  failure?: Failure | undefined;
  /** The refusal's text, if the call never ran. Refusals are counted apart from failures. */
  refusal?: string | undefined;
  /** Equal for successes with the same output. Absent when that is unknown. */
  outputHash?: string | undefined;
  /**
   * For a short output: its hash without numbers, and the sum of those numbers. Together they show a rising counter.
   */
  shape?: { hash: string; sum: number } | undefined;
  /** A sample of a successful command's words, to tell whether it is a way round an earlier failure. */
  commandWords?: string | undefined;
  /** It does nothing at all. */
  idles?: true | undefined;
  /** It runs tests. */
  tests?: true | undefined;
  /** It is a test or a check, and it passed. */
  passes?: true | undefined;
  /** It waits and prints nothing, as a bare `sleep` does. */
  onlyWaits?: true | undefined;
  content?: Content | undefined;
  report?: Report | undefined;
  delegation?: Delegation | undefined;
  page?: Page | undefined;
  /** The names of the checks that applied when the call was classified. */
  checks?: Applied | undefined;
  /** It answered "no", as a search without a match does. */
  negativeAnswer?: true | undefined;
  /** Repeating it has a further effect each time, as with a key press. */
  cumulative?: true | undefined;
  /** It moves to another commit in search of the one that fails, so the same error is expected again. */
  bisects?: true | undefined;
  /** The user's settings say never to count it. */
  ignored?: true | undefined;
  /** The agent told the user of a failure in this call, or just before it. */
  reportsTrouble?: true | undefined;
  gui?: Gui | undefined;
  tokens?: number | undefined;
  batch?: string | undefined;
  subagent?: string | undefined;
  /** The `brake` command that this call ran. */
  own?: Pick<OwnCommand, "verb" | "subject"> | undefined;
}

function actionOf(call: Call): string {
  // What is typed into a window may be a password that no pattern would recognise.
  if (call.gui) return excerpt(`${call.name} ${describeGui(call.gui)}`);
  return excerpt(call.tool === "shell" ? call.input : `${call.name} ${call.input}`);
}

function callText({ tool, name, input, folder }: Call): string {
  // A thinking tool numbers its calls, so numbers are ignored when those are compared.
  const thinks = tool === "other" && wordsOf(name).some((word) => /think(?:ing)?$|^thoughts?$/.test(word));
  return `${name}\n${thinks ? input.replace(/": ?\d+/g, "") : input.trim()}${folder ? `\n${folder}` : ""}`;
}

export function stepOf(reported: Call, policy?: { ignore: readonly string[] }): Step {
  const intent = intentOf(reported);
  const own = intent.commands.map(ownCommandOf).find(Boolean);
  const work = own ? withoutOwnPart(reported, intent) : reported;
  const call = work ?? reported;
  const step: Step = {
    at: call.at,
    tool: call.name,
    action: actionOf(call),
    callHash: fingerprint(callText(call)),
    actionHash: fingerprint(intent.action),
    programHash: fingerprint(intent.programs).slice(0, 8),
    effect: "none",
    tokens: call.tokens,
    batch: call.batch,
    subagent: call.subagent,
  };
  if (own && !call.cancelled) step.own = { verb: excerpt(own.verb), subject: own.subject && excerpt(own.subject) };
  if (!work && !call.cancelled) return step;
  const { outcome, check } = outcomeOf(call, intent);
  if (check) step.checks = { outcome: check };
  const ignored = isIgnored(call, intent, policy?.ignore ?? []);
  // While a stop is open we refuse every call, and those refusals must not count as another loop.
  if (outcome === "refused" && !ignored && !stopToldIn(call.output ?? "")) step.refusal = excerpt(call.output ?? "");
  if (outcome === "refused" || outcome === "interrupted") return step;

  step.effect = intent.effect;
  if (intent.edits && intent.effect === "run") step.edits = true;
  if (intent.main.some(({ program, args }) => program === "git" && args[0] === "bisect")) step.bisects = true;
  if (intent.waits) step.pace = "waits";
  if (call.toUser || (call.said !== undefined && reportsFailure(call.said))) step.reportsTrouble = true;
  if (ignored) return { ...step, ignored };
  if (call.gui) step.gui = storedGui(call.gui);
  step.page = pageOf(call, intent);
  if (intent.main.some(isTestRun)) step.tests = true;
  if (outcome === "failure") {
    const { failure, checks } = failureOf(call, intent);
    return { ...step, failure, checks: { ...step.checks, ...checks } };
  }
  if (intent.idles) step.idles = true;
  if (isPassingCheck(call, intent)) step.passes = true;
  if (call.tool === "shell") step.commandWords = sampleWords(call.input.slice(0, 400));
  if (outcome === "no") step.negativeAnswer = true;
  if (isCumulative(call, intent)) step.cumulative = true;
  if (!intent.waits && isWatching(call, intent)) step.pace = "watches";
  if (intent.waits && !call.output?.trim()) step.onlyWaits = true;
  else if (intent.effect !== "edit" && call.tool !== "search" && !call.gui) step.report = reportOf(call, intent);
  if (outcome === "success" && !step.cumulative) step.content = contentOf(call, intent);
  step.delegation = delegationOf(call);
  const mayRepeat = !step.cumulative && !step.pace && !step.tests;
  return { ...step, outputHash: resultOf(call), shape: mayRepeat ? shapeOf(call, intent) : undefined };
}

/** The step of a call that is about to run, if it would start subagents. Its result may come only when they are done. */
export function comingDelegation(call: Call, policy: { ignore: readonly string[] }): Step | undefined {
  const step = delegationOf(call) && stepOf(call, policy);
  return step?.delegation && { ...step, effect: "none" };
}
