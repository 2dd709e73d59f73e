import { stalled } from "./stalled";

/** A poll is no failure, but what has not come after so many is not coming. */
export const endlessPoll: typeof stalled = {
  ...stalled,
  check({ step, poll, limitMultiplier }, { stalledMinutes, pollLimit }) {
    if (!poll || step.at - poll.since < stalledMinutes * 60_000 || poll.count < pollLimit * limitMultiplier)
      return undefined;
    return { ...poll, action: step.action, error: step.failure?.error ?? "" };
  },
};
