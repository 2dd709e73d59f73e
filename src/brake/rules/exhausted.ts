import { isRepeat } from "./limit";
import type { StopRule } from "./rule";

/** The whole ladder has been climbed, and the error has not moved. Small tweaks of one idea get one try fewer. */
export const exhausted: StopRule = ({ streak: { attempts }, latest, policy, limitMultiplier }) => {
  if (latest.outputHash === undefined || attempts.every((attempt) => isRepeat(attempt, latest))) return undefined;
  // An agent whose edits keep bringing out something new, such as debug prints, is investigating: it gets twice the room.
  const room = limitMultiplier * (attempts.filter(({ showsMore }) => showsMore).length * 2 >= attempts.length ? 2 : 1);
  const recent = attempts.filter(({ steps }) => latest.steps - steps < policy.exhaustedWindow * room);
  const grinding = Math.min(recent.length, latest.tweaks) >= policy.grinding * room;
  return grinding || recent.length >= policy.exhausted * room ? "exhausted" : undefined;
};
