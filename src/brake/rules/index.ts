import type { Policy } from "../policy";
import { presetOf } from "../presets";
import type { Evidence } from "../verdict";
import { auth } from "./auth";
import { budget } from "./budget";
import { cycle } from "./cycle";
import { endlessPoll } from "./endless-poll";
import { exhausted } from "./exhausted";
import { dangerous, settings } from "./gate";
import { limit } from "./limit";
import type { Facts, Situation, StopReason, StopRule } from "./rule";
import { stalled } from "./stalled";

/** The first that applies gives the reason. */
const STOP_RULES: readonly StopRule<Policy>[] = [
  auth,
  limit,
  exhausted,
  stalled,
  endlessPoll,
  cycle,
  budget,
  dangerous,
  settings,
];

export function stopFor(situation: Situation, policy: Policy): Evidence | undefined {
  for (const rule of STOP_RULES) {
    const loop = rule.check?.(situation, policy);
    if (!loop) continue;
    const { key, action, error, count, since, name } = loop;
    return { reason: rule.reason, key, action, error, count, since, name };
  }
  return undefined;
}

/** A later release may have stored a reason that we do not know. */
export function ruleFor(reason: StopReason): StopRule<Policy> {
  return STOP_RULES.find((rule) => rule.reason === reason) ?? limit;
}

export function describeStop(stop: Facts & { reason: StopReason }): string {
  return ruleFor(stop.reason).describe(stop);
}

export function explainRule(reason: StopReason, policy: Policy): string {
  return ruleFor(reason).explain(policy, presetOf(policy));
}
