import { atLimit } from "./rule";
import { stalled } from "./stalled";

/** Stops a poll that has failed the same way `pollLimit` times, over at least `stalledMinutes`. */
export const endlessPoll: typeof stalled = {
  ...stalled,
  check(situation, { stalledMinutes, pollLimit }) {
    const { step, poll } = situation;
    if (!step || !poll || step.at - poll.since < stalledMinutes * 60_000) return undefined;
    return atLimit({ ...poll, action: step.action, error: step.failure?.error ?? "" }, pollLimit, situation);
  },
};
