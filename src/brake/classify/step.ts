import type { Call } from "../call";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import { describeGui, storedGui, type Gui } from "../computer-use/gui";
import { isIgnored } from "./ignore";
import { intentOf } from "./intent";
import { failureOf, type Failure } from "./outcome/failure";
import { outcomeOf } from "./outcome/outcome";
import { withoutOwnPart } from "./outcome/own-output";
import { isCumulative, isWatching, resultOf } from "./outcome/success";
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
  /** `none` is for our own commands and for cancelled calls, which count for nothing. */
  effect: "read" | "edit" | "run" | "none";
  /** It changes files before it runs something. */
  edits?: true | undefined;
  /** `waits` lets time pass; `watches` looks at something that changes by itself. */
  pace?: "waits" | "watches" | undefined;
  failure?: Failure | undefined;
  /** How its output would read as a failure. It is one only if a streak has that very error. */
  possibleFailure?: Failure | undefined;
  /** Equal for successes with the same output. Absent when that is unknown. */
  outputHash?: string | undefined;
  /** It answered "no", as a search without a match does. */
  negativeAnswer?: true | undefined;
  /** It is made for an effect that adds up, as a key press is. */
  cumulative?: true | undefined;
  /** It moves to another commit in search of the one that fails, so the same error is expected again. */
  bisects?: true | undefined;
  /** The user's settings say never to count it. */
  ignored?: true | undefined;
  /** With it, or just before, the agent told the user of a failure. */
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

export function stepOf(reported: Call, policy?: { ignore: readonly string[] }): Step {
  const intent = intentOf(reported);
  const own = intent.commands.map(ownCommandOf).find(Boolean);
  const work = own ? withoutOwnPart(reported, intent) : reported;
  const call = work ?? reported;
  const step: Step = {
    at: call.at,
    tool: call.name,
    action: actionOf(call),
    callHash: fingerprint(`${call.name}\n${call.input.trim()}${call.folder ? `\n${call.folder}` : ""}`),
    actionHash: fingerprint(intent.action),
    programHash: fingerprint(intent.programs).slice(0, 8),
    effect: "none",
    tokens: call.tokens,
    batch: call.batch,
    subagent: call.subagent,
  };
  if (own && !call.cancelled) step.own = { verb: excerpt(own.verb), subject: own.subject && excerpt(own.subject) };
  const outcome = work ? outcomeOf(call, intent) : "void";
  if (outcome === "void") return step;

  step.effect = intent.effect;
  if (intent.edits && intent.effect === "run") step.edits = true;
  if (intent.main.some(({ program, args }) => program === "git" && args[0] === "bisect")) step.bisects = true;
  if (intent.waits) step.pace = "waits";
  if (call.toUser || (call.said !== undefined && reportsFailure(call.said))) step.reportsTrouble = true;
  if (isIgnored(call, intent, policy?.ignore ?? [])) return { ...step, ignored: true };
  if (call.gui) step.gui = storedGui(call.gui);
  if (outcome === "failure") return { ...step, failure: failureOf(call, intent) };
  if (outcome === "doubtful") step.possibleFailure = failureOf(call, intent);
  if (outcome === "no") step.negativeAnswer = true;
  if (isCumulative(call, intent)) step.cumulative = true;
  if (!intent.waits && isWatching(call, intent)) step.pace = "watches";
  return { ...step, outputHash: resultOf(call) };
}
