import { quote } from "../../../text/quote";
import { isEstimate } from "../../../brake/budget/spend";
import { describeStop } from "../../../brake/rules";
import { quotesAsCode } from "../../../text/quotes-as-code";
import type { Status, StopStatus } from "../../status/status";
import { offerText } from "../../budget/wording";
import { counted } from "../../../text/counted";
import { printable } from "../../../text/excerpt";
import { circumstances, type InboxItem } from "../../status/inbox-item";
import { spentText } from "../../usage/model";
import type { Decision } from "../control";

// What a person reads in an agent's terminal or chat.

export const USAGE = [
  "`/brake` shows what is stopped here, the rest of the inbox, and the day's spending.",
  "`/brake answer TEXT` tells the agent what to do, and lets it go on.",
  "`/brake continue` lets it try again. At a budget, `/brake continue small` allows only a small step.",
  "`/brake stop` leaves it stopped until your next message.",
  "`/brake pause MINUTES` stops watching the agent here for a while, and `/brake resume` ends that.",
  "`/brake fix` removes or rewrites the notes that have proved wrong, and `/brake undo` takes that back.",
  "With several stops, put the stop's id first: `/brake continue ID`.",
].join("\n");

/** What one chat may see. Its `inbox` is without its `stops`, and `elsewhere` counts what it may not see. */
export type ChatStatus = Status & { elsewhere: number };

/** A chat's message is short, and `brake status` has the rest. */
const MAX_ROWS = 5;

/** All in code, since a row names files, and a gateway may upload any file that a message names outside code. */
function inboxLine(item: InboxItem): string {
  const row = printable(`${item.text} (${circumstances(item)})`).replaceAll("`", "'");
  return `- ${item.title}: \`${row}\` Run \`brake ${item.command}\`.`;
}

function inboxLines({ inbox, elsewhere }: ChatStatus): string[] {
  const shown = inbox.slice(0, MAX_ROWS);
  const unshown = inbox.length - shown.length + elsewhere;
  return [
    ...(shown.length > 0 ? ["", "In the inbox, on the machine that the agent runs on:", ...shown.map(inboxLine)] : []),
    ...(unshown > 0
      ? [`Not shown here: ${counted(unshown, "item")} of the inbox. \`brake status\` lists them all.`]
      : []),
  ];
}

function spendingLines({ today }: Status): string[] {
  const spent = today?.spent;
  if (!spent || spent.calls + spent.tokens === 0) return [];
  const known = { allTokens: true, allDollars: spent.tokens > 0, estimated: isEstimate(spent) };
  return ["", `All agents today: ${spentText({ ...spent, ...known })}.`];
}

function stopLine(stop: StopStatus): string {
  const { id, job } = stop;
  const opening = job ? `The job ${quote(job.name)} ${job.parked ? "is parked" : "was stopped"}` : "Stopped";
  return quotesAsCode(`${opening} (${id}): ${describeStop(stop)}. ${offerText(stop.budget)}`.trimEnd());
}

export function statusText(status: ChatStatus, isEnabled: boolean): string {
  const { stops, actions, sessions, pausedUntil, fault } = status;
  if (!isEnabled) return "Agent Brake is switched off, and is not watching.";
  const paused = [pausedUntil, ...sessions.map((session) => session.pausedUntil)].find(Boolean);
  const failing = actions.filter(({ count }) => count > 1);
  const id = stops.length > 1 ? " ID" : "";
  const ways = `Reply with \`/brake answer${id} TEXT\`, \`/brake continue${id}\` or \`/brake stop${id}\`.`;
  const lines = [
    // A fault's own words may be about another chat's work.
    ...(fault
      ? ["Agent Brake has had an error. To see it, run `brake doctor` on the machine that the agent runs on."]
      : []),
    ...(paused ? [`Agent Brake is paused for ${Math.ceil((paused - Date.now()) / 60_000)} more min.`] : []),
    ...(sessions.some(({ stoppedByUser, job }) => stoppedByUser && job === undefined)
      ? ["You stopped the agent. Your next message ends that stop."]
      : []),
    ...(stops.length > 0
      ? [...stops.map(stopLine), ways]
      : failing.map(({ name, count }) => quotesAsCode(`${quote(name)} has failed ${count} times.`))),
  ];
  const here = lines.join("\n") || "Agent Brake is watching. Nothing is stopped here.";
  return [here, ...inboxLines(status), ...spendingLines(status)].join("\n");
}

export function pausedText(minutes: number): string {
  return `Agent Brake is paused here for ${minutes} min: nothing is counted or stopped. \`/brake resume\` ends that.`;
}

export function resumedText(allArePaused: boolean): string {
  return allArePaused
    ? "Agent Brake is paused for all agents. To end that, run `brake resume` on the machine that the agent runs on."
    : "Agent Brake is watching again.";
}

export function endedText(how: Decision["how"]): string {
  if (how === "halt") return "That session has already ended.";
  return how === "answer"
    ? "That session has ended. It gets your answer when you resume it."
    : "That session has ended. It may go on when you resume it.";
}

/** `waits`: the turn is over, and we could not start another. */
export function closedText(how: Decision["how"], waits: boolean): string {
  if (how === "halt") return "The agent stays stopped until your next message.";
  if (how === "answer")
    return waits
      ? "The agent will get your answer with your next message."
      : "The agent is going on, with your answer.";
  return waits ? "The stop is lifted. Send a message, and the agent will go on." : "The agent is going on.";
}

export function jobClosedText(how: Decision["how"]): string {
  if (how === "halt") return "The job is parked, and tries only once a day. `/brake continue` lets it run again.";
  return how === "answer" ? "The job's next run will get your answer." : "The job's next run will go ahead.";
}
