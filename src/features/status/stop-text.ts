import type { ClosedStop, Origin, Stop } from "../../brake/entry";
import { describeStop, describeStopToModel } from "../../brake/rules";
import { isGateReason } from "../../brake/rules/rule";
import { inEnglish, t } from "../../text/l10n";
import { quote } from "../../text/quote";
import { tag } from "../../text/tags";
import { sentences } from "../../text/punctuation";
import { offerOf, offerText } from "../budget/wording";

// What the model and the user are told about a stop. Each text names a way out that needs no tool call.
// What only a hook says to the user is not translated, since the agent may show it to its model too.

export function whyStopped(stop: Stop): string {
  if (stop.parked === undefined) return describeStop(stop);
  return t("the job {job} is parked, because in its earlier runs {cause}", {
    job: quote(stop.parked),
    cause: describeStop(stop),
  });
}

/** The way out of a stop that a message to the agent does not lift. */
function lastingWayOn({ id, parked, budget }: Stop, brake: string): string | undefined {
  if (parked !== undefined) return `To let its next run through, answer in VS Code, or run: ${brake} answer ${id} TEXT`;
  if (!budget || budget.scope === "turn") return undefined;
  if (budget.scope === "plan")
    return `Try again after the reset. To go on now, choose Continue in VS Code, or run: ${brake} continue ${id}`;
  return offerOf(budget)?.step
    ? `Choose one in VS Code, or run this, with --small for the small step: ${brake} continue ${id}`
    : `To grant as much again, choose Continue in VS Code, or run: ${brake} continue ${id}`;
}

/** For a model: what only the user can do about a stop. It names no command, since a model would run it. */
function usersWayOn({ parked, budget, reason }: Stop): string {
  if (parked !== undefined) return "The user can let its next run through, in VS Code or their own terminal.";
  if (budget && budget.scope !== "turn") return "Only the user can grant more, in VS Code or their own terminal.";
  if (isGateReason(reason))
    return "The user can allow that call in VS Code or their own terminal, or send a message here.";
  return "The user can go on by sending a message here, or by answering in VS Code or their own terminal.";
}

export function stoppedText(stop: Stop): string {
  return (
    `[Agent Brake] Stopped: ${inEnglish(() => whyStopped(stop))}. Make no more tool calls; report this to the user and wait. ` +
    `${tag("stop", stop.reason)} ${usersWayOn(stop)}`
  );
}

/** For a person: why the agent's turn has ended. */
export function endedNotice(stop: Stop, byUser: boolean): string {
  return byUser
    ? `[Agent Brake] You stopped the agent after ${describeStop(stop)}.`
    : `[Agent Brake] Stopped: ${whyStopped(stop)}. ${offerText(stop.budget)}`.trimEnd();
}

/** For a person: how to go on after a turn that has ended with this stop still open. */
export function wayOn(stop: Stop, brake: string): string {
  const allowing = isGateReason(stop.reason) ? `To allow that call, run: ${brake} continue ${stop.id}. ` : "";
  return (
    lastingWayOn(stop, brake) ??
    `${allowing}To go on, send a message here, answer in VS Code, or run: ${brake} answer ${stop.id} TEXT`
  );
}

/** The same where `/brake` can be typed, and the machine may be far away. */
export function wayOnInChat({ reason, budget }: Stop, origin: Origin | undefined): string {
  if (offerOf(budget)?.step) return "To go on, reply `/brake continue`, or `/brake continue small`.";
  if (budget && budget.scope !== "turn") return "To grant as much again, reply `/brake continue`.";
  if (isGateReason(reason))
    return "To allow that call, reply `/brake continue`. Or send a message with what to do instead.";
  if (origin?.job !== undefined) return "To tell the job's next run what to do, reply `/brake answer TEXT`.";
  return "To go on, send a message, or reply `/brake answer TEXT` or `/brake continue`.";
}

/** For a person: why the agent waits, and how to let it go on. */
export function heldText(stop: Stop, brake: string): string {
  const stopped = t("Agent Brake stopped the agent: {cause}.", { cause: describeStop(stop) });
  const command = `${brake} continue ${stop.id}`;
  if (stop.budget?.scope === "plan")
    return sentences(stopped, t("To go on before the reset, run: {command}", { command }));
  if (offerOf(stop.budget))
    return sentences(
      stopped,
      offerText(stop.budget),
      t("Choose in VS Code or brake watch, or run: {command}", { command }),
    );
  return sentences(
    stopped,
    t("Answer in VS Code or brake watch, or run: {brake} answer {id} TEXT", { brake, id: stop.id }),
  );
}

export function stoppedByUserText(stop: Stop): string {
  return `[Agent Brake] The user stopped the agent after ${describeStopToModel(stop)}. Make no more tool calls. Their next message here ends this stop. ${tag("stop", stop.reason)}`;
}

export function answerText(stop: ClosedStop, answer: string): string {
  return `[Agent Brake] You were stopped because ${describeStopToModel(stop)}. The user was asked, and answered:\n\n${answer}`;
}

export function earlierAnswerText(stop: ClosedStop, answer: string): string {
  return `[Agent Brake] Earlier in this session, ${describeStopToModel(stop)}, and the user answered:\n\n${answer}`;
}

export const NOT_ALLOWED =
  "[Agent Brake] This call was not made: it needs the user's permission. They have been asked.";

export function continuedText(stop: Stop): string {
  if (stop.budget) return `[Agent Brake] You were stopped because ${describeStopToModel(stop)}. The user granted more.`;
  if (isGateReason(stop.reason))
    return `[Agent Brake] You were stopped because ${describeStopToModel(stop)}. The user allows it; if it was refused, make the same call again.`;
  return `[Agent Brake] You were stopped because ${describeStopToModel(stop)}. The user chose to let you continue.`;
}

export function resumedText(stop: Stop): string {
  return `[Agent Brake] Your last turn was stopped because ${describeStopToModel(stop)}. The user's message ends that stop.`;
}

export function usersOwnCommandText(verb: string): string {
  return (
    `[Agent Brake] Refused: “brake ${verb}” would lift the brake here, which only the user may do. ` +
    "Tell them what happened. They can reply here, use VS Code, or run the command in a terminal of their own."
  );
}
