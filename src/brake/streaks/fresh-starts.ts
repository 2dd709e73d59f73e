import type { Step } from "../classify/step";
import type { Tally } from "./tallies";

/** An error that keeps coming back in new turns or new subagents. */
interface Recurrence extends Tally {
  errorHash: string;
  actionHash: string;
  /** The subagent that last got the error. `turn` and `parentCalls` say when. */
  subagent?: string | undefined;
  turn: number;
  parentCalls: number;
  /** The successful calls since then, weighted as `MAX_WORK` says. */
  work: number;
}

/** What a session remembers across its turns and subagents. */
export interface FreshStarts {
  turn: number;
  errors: Recurrence[];
}

const KEPT = 8;
/** An error is forgotten after this many successful calls, since it did not block the agent. An edit counts as four. */
const MAX_WORK = 12;
const GO_ON =
  /\b(?:please|pls|ok(?:ay)?|yes|yeah|yep|y|sure|just|now|then|and|go|on|ahead|continue|proceed|resume|keep|going|working|trying|carry|next|try|retry|again|once|more|do|finish|it|the|task|weiter(?:machen)?|mach|bitte|ja|continuez?|continuer|contin[uú]a|continuar|sigue|oui|vas-y)\b|[继繼][续續]|接[着著]|再[试試]|重[试試]|一[次下]|[请請好的吧嗯做]|続けて|続行|続き|ください|はい|계속|해줘|продолж\S*|дальше|да|[\s!-/:-@。，！、…]/gi;

/** Forgets the recurring errors when a prompt says something new. "Go on", or the last prompt again, keeps them. */
export function afterPrompt(
  starts: FreshStarts | undefined,
  text: string,
  previous: string | undefined,
): FreshStarts | undefined {
  const saysNothing = text !== "" && (text === previous || text.replace(GO_ON, "") === "");
  return starts && saysNothing ? { ...starts, turn: starts.turn + 1 } : undefined;
}

export function noteSuccess(starts: FreshStarts, step: Step): void {
  for (const known of starts.errors) known.work += step.effect === "edit" || step.edits ? 4 : 1;
  starts.errors = starts.errors.filter(({ actionHash, work }) => actionHash !== step.actionHash && work <= MAX_WORK);
}

/** Records a failure. Returns its error's tally if that error was last seen in another turn or subagent. */
export function noteFailure(starts: FreshStarts, step: Step, parentCalls: number): Tally | undefined {
  const { action, actionHash, subagent, failure } = step;
  if (failure?.errorHash === undefined) return undefined;
  const { error, errorHash } = failure;
  const known = starts.errors.find((other) => other.errorHash === errorHash);
  // Subagents that run side by side have no call of their parent between them.
  const isNext =
    known !== undefined &&
    (known.turn !== starts.turn ||
      (subagent !== undefined && subagent !== known.subagent && parentCalls !== known.parentCalls));
  const count = (known?.count ?? 1) + (isNext ? 1 : 0);
  const tally = { key: "fresh-start", action, error, count, since: known?.since ?? step.at };
  const latest = { ...tally, errorHash, actionHash, subagent, turn: starts.turn, parentCalls, work: 0 };
  starts.errors = [...starts.errors.filter((other) => other !== known), latest].slice(-KEPT);
  return isNext ? tally : undefined;
}
