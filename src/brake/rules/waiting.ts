import { t } from "../../text/l10n";
import { amount, type Values } from "../settings";
import { atLimit, quoted, type StopRule } from "./rule";

export const WAITING_SETTINGS = {
  waitingMinutes: amount(15, [0.01, 1440], "Stop an agent that has waited this long for work that has finished."),
};

const MIN_WAITS = 10;
/** A wait for finished work may return at once, and then the minutes would hold hundreds of requests. */
const MAX_WAITS = 60;

/** Stops an agent that goes on waiting although its checks say that the work is over. Other long waits get a hint. */
export const waiting: StopRule<Values<typeof WAITING_SETTINGS>> = {
  reason: "cycle",
  id: "waiting",
  warns: true,
  check(situation, { waitingMinutes }) {
    const { step, tallies, checks, lookAhead, multiplier } = situation;
    const isFinished = checks.nothingNew === "work-has-finished";
    if (!step || !tallies.waiting || (!isFinished && lookAhead === 0)) return undefined;
    const share = lookAhead === 0 ? 1 : isFinished ? 0.5 : 4;
    const isLong = step.at - tallies.waiting.since >= waitingMinutes * 60_000 * share * multiplier("waiting");
    if (isLong) return atLimit(tallies.waiting, MIN_WAITS, situation);
    return isFinished ? atLimit(tallies.waiting, MAX_WAITS * share, situation) : undefined;
  },
  describe: (facts) =>
    t("the agent waited {count} times for work that had finished; the last wait was {action}", quoted(facts)),
  explain: ({ waitingMinutes: minutes }) =>
    t(
      "it keeps waiting for {minutes} minutes or {waits} times, while its checks say each time that the work has finished",
      { minutes, waits: MAX_WAITS },
    ),
  advise: ({ count }) =>
    `You have waited ${count} times, and nothing has changed. Check whether the work still runs. If it is over, use its result or tell the user.`,
};
