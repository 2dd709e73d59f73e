import { quote } from "../../../text/quote";
import { describeStop } from "../../../brake/rules";
import { quotesAsCode } from "../../../text/quotes-as-code";
import type { Status, StopStatus } from "../../status/status";
import { offerText } from "../../budget/wording";
import type { Decision } from "../control";

// What a person reads in Hermes' terminal or chat.

export const USAGE = [
  "`/brake` shows what is stopped here.",
  "`/brake answer TEXT` tells the agent what to do, and lets it go on.",
  "`/brake continue` lets it try again. At a budget, `/brake continue small` allows only a small step.",
  "`/brake stop` leaves it stopped until your next message.",
  "`/brake fix` removes or rewrites the notes that have proved wrong, and `/brake undo` takes that back.",
  "With several stops, put the stop's id first: `/brake continue ID`.",
].join("\n");

function stopLine(stop: StopStatus): string {
  const { id, job } = stop;
  const opening = job ? `The job ${quote(job.name)} ${job.parked ? "is parked" : "was stopped"}` : "Stopped";
  return quotesAsCode(`${opening} (${id}): ${describeStop(stop)}. ${offerText(stop.budget)}`.trimEnd());
}

export function statusText({ stops, actions, sessions, pausedUntil, fault }: Status, isEnabled: boolean): string {
  if (!isEnabled) return "Agent Brake is switched off, and is not watching.";
  const paused = [pausedUntil, ...sessions.map((session) => session.pausedUntil)].find(Boolean);
  const failing = actions.filter(({ count }) => count > 1);
  const id = stops.length > 1 ? " ID" : "";
  const ways = `Reply with \`/brake answer${id} TEXT\`, \`/brake continue${id}\` or \`/brake stop${id}\`.`;
  const lines = [
    // A fault's own words may be about another chat's work.
    ...(fault
      ? ["Agent Brake has had an error. To see it, run `brake doctor` on the machine that Hermes runs on."]
      : []),
    ...(paused ? [`Agent Brake is paused for ${Math.ceil((paused - Date.now()) / 60_000)} more min.`] : []),
    ...(sessions.some(({ stoppedByUser, job }) => stoppedByUser && job === undefined)
      ? ["You stopped the agent. Your next message ends that stop."]
      : []),
    ...(stops.length > 0
      ? [...stops.map(stopLine), ways]
      : failing.map(({ name, count }) => quotesAsCode(`${quote(name)} has failed ${count} times.`))),
  ];
  return lines.join("\n") || "Agent Brake is watching. Nothing is stopped here.";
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
