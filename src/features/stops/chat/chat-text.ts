import { quote } from "../../../text/quote";
import { isEstimate } from "../../../brake/budget/spend";
import { describeStop } from "../../../brake/rules";
import { quotesAsCode } from "../../../text/quotes-as-code";
import type { Status, StopStatus } from "../../status/status";
import { offerText } from "../../budget/wording";
import { counted } from "../../../text/counted";
import { printable } from "../../../text/excerpt";
import { t } from "../../../text/l10n";
import { sentences, withAside } from "../../../text/punctuation";
import { circumstances, type InboxItem } from "../../status/inbox-item";
import { spentText } from "../../usage/model";
import type { Decision } from "../control";

// What a person reads in an agent's terminal or chat.

export function usageText(): string {
  return [
    t("`/brake` shows what is stopped here, the rest of the inbox, and the day's spending."),
    t("`/brake answer TEXT` tells the agent what to do, and lets it go on."),
    t("`/brake continue` lets it try again. At a budget, `/brake continue small` allows only a small step."),
    t("`/brake stop` leaves it stopped until your next message."),
    t("`/brake pause MINUTES` stops watching the agent here for a while, and `/brake resume` ends that."),
    t("`/brake fix` removes or rewrites the notes that have proved wrong, and `/brake undo` takes that back."),
    t("With several stops, put the stop's id first: `/brake continue ID`."),
  ].join("\n");
}

/** What one chat may see. Its `inbox` is without its `stops`, and `elsewhere` counts what it may not see. */
export type ChatStatus = Status & { elsewhere: number };

/** A chat's message is short, and `brake status` has the rest. */
const MAX_ROWS = 5;

/** All in code, since a row names files, and a gateway may upload any file that a message names outside code. */
function inboxLine(item: InboxItem): string {
  const row = printable(withAside(item.text, circumstances(item))).replaceAll("`", "'");
  return `- ${t("{title}: `{row}` Run `brake {command}`.", { title: item.title, row, command: item.command })}`;
}

function inboxLines({ inbox, elsewhere }: ChatStatus): string[] {
  const shown = inbox.slice(0, MAX_ROWS);
  const unshown = inbox.length - shown.length + elsewhere;
  return [
    ...(shown.length > 0
      ? ["", t("In the inbox, on the machine that the agent runs on:"), ...shown.map(inboxLine)]
      : []),
    ...(unshown > 0
      ? [t("Not shown here: {items} of the inbox. `brake status` lists them all.", { items: counted(unshown, "item") })]
      : []),
  ];
}

function spendingLines({ today }: Status): string[] {
  const spent = today?.spent;
  if (!spent || spent.calls + spent.tokens === 0) return [];
  const known = { allTokens: true, allDollars: spent.tokens > 0, estimated: isEstimate(spent) };
  return ["", t("All agents today: {spent}.", { spent: spentText({ ...spent, ...known }) })];
}

function whatHappened(stop: StopStatus): string {
  const facts = { id: stop.id, cause: describeStop(stop) };
  if (!stop.job) return t("Stopped ({id}): {cause}.", facts);
  const job = quote(stop.job.name);
  return stop.job.parked
    ? t("The job {job} is parked ({id}): {cause}.", { ...facts, job })
    : t("The job {job} was stopped ({id}): {cause}.", { ...facts, job });
}

function stopLine(stop: StopStatus): string {
  return quotesAsCode(sentences(whatHappened(stop), offerText(stop.budget)));
}

export function statusText(status: ChatStatus, isEnabled: boolean): string {
  const { stops, actions, sessions, pausedUntil, fault } = status;
  if (!isEnabled) return t("Agent Brake is switched off, and is not watching.");
  const paused = [pausedUntil, ...sessions.map((session) => session.pausedUntil)].find(Boolean);
  const failing = actions.filter(({ count }) => count > 1);
  const id = stops.length > 1 ? " ID" : "";
  const ways = t("Reply with `/brake answer{id} TEXT`, `/brake continue{id}` or `/brake stop{id}`.", { id });
  const lines = [
    // A fault's own words may be about another chat's work.
    ...(fault
      ? [t("Agent Brake has had an error. To see it, run `brake doctor` on the machine that the agent runs on.")]
      : []),
    ...(paused
      ? [t("Agent Brake is paused for {minutes} more min.", { minutes: Math.ceil((paused - Date.now()) / 60_000) })]
      : []),
    ...(sessions.some(({ stoppedByUser, job }) => stoppedByUser && job === undefined)
      ? [t("You stopped the agent. Your next message ends that stop.")]
      : []),
    ...(stops.length > 0
      ? [...stops.map(stopLine), ways]
      : failing.map(({ name, count }) =>
          quotesAsCode(t("{action} has failed {count} times.", { action: quote(name), count })),
        )),
  ];
  const here = lines.join("\n") || t("Agent Brake is watching. Nothing is stopped here.");
  return [here, ...inboxLines(status), ...spendingLines(status)].join("\n");
}

export function pausedText(minutes: number): string {
  return t("Agent Brake is paused here for {minutes} min: nothing is counted or stopped. `/brake resume` ends that.", {
    minutes,
  });
}

export function resumedText(allArePaused: boolean): string {
  return allArePaused
    ? t("Agent Brake is paused for all agents. To end that, run `brake resume` on the machine that the agent runs on.")
    : t("Agent Brake is watching again.");
}

export function endedText(how: Decision["how"]): string {
  if (how === "halt") return t("That session has already ended.");
  return how === "answer"
    ? t("That session has ended. It gets your answer when you resume it.")
    : t("That session has ended. It may go on when you resume it.");
}

/** `waits`: the turn is over, and we could not start another. */
export function closedText(how: Decision["how"], waits: boolean): string {
  if (how === "halt") return t("The agent stays stopped until your next message.");
  if (how === "answer")
    return waits
      ? t("The agent will get your answer with your next message.")
      : t("The agent is going on, with your answer.");
  return waits ? t("The stop is lifted. Send a message, and the agent will go on.") : t("The agent is going on.");
}

export function jobClosedText(how: Decision["how"]): string {
  if (how === "halt") return t("The job is parked, and tries only once a day. `/brake continue` lets it run again.");
  return how === "answer" ? t("The job's next run will get your answer.") : t("The job's next run will go ahead.");
}
