import { inEnglish, t } from "../../text/l10n";
import type { Policy } from "../policy";
import { presetOf } from "../presets";
import type { Evidence } from "../verdict";
import { auth } from "./auth";
import { budget, plan } from "./budget";
import { cycle } from "./cycle";
import { endlessPoll } from "./endless-poll";
import { exhausted } from "./exhausted";
import { dangerous, settings } from "./gate";
import { freshStart } from "./fresh-start";
import { idle } from "./idle";
import { idleTurns } from "./idle-turns";
import { nothingNew } from "./nothing-new";
import { nothingWorks } from "./nothing-works";
import { allRefused, refused } from "./refused";
import { sentBack } from "./sent-back";
import { limit } from "./limit";
import type { Facts, Situation, StopRule } from "./rule";
import { stalled } from "./stalled";
import { subagentTree } from "./subagent-tree";
import { waiting } from "./waiting";

/** The rules in the order in which they are tried. The first that finds a loop gives the stop its reason. */
export const STOP_RULES: readonly StopRule<Policy>[] = [
  auth,
  limit,
  exhausted,
  stalled,
  endlessPoll,
  cycle,
  idle,
  refused,
  allRefused,
  freshStart,
  nothingWorks,
  sentBack,
  nothingNew,
  waiting,
  idleTurns,
  subagentTree,
  budget,
  plan,
  dangerous,
  settings,
];

/** With `lookAhead`, only the rules that warn are asked. */
export function stopFor(situation: Situation, policy: Policy): Evidence | undefined {
  for (const rule of STOP_RULES) {
    const loop = situation.lookAhead === 0 || rule.warns ? rule.check?.(situation, policy) : undefined;
    if (!loop) continue;
    const { key, action, error, count, since, name, mixed } = loop;
    const evidence = { reason: rule.reason, rule: rule.id, key, action, error, count, since, name, mixed };
    const multiplier = situation.multiplier(key);
    return multiplier > 1 ? { ...evidence, multiplier } : evidence;
  }
  return undefined;
}

type Named = Pick<Evidence, "reason" | "rule" | "multiplier">;

/** The rule that made a stop. A later version may have stored an unknown rule, so the closest known one stands in. */
export function ruleFor({ reason, rule }: Named): StopRule<Policy> {
  const ofReason = STOP_RULES.filter((known) => known.reason === reason);
  return ofReason.find(({ id }) => id === rule) ?? ofReason[0] ?? limit;
}

/** For a person: what happened, as a sentence without its full stop. It may stand after a colon. */
export function describeStop(stop: Facts & Named): string {
  return ruleFor(stop).describe(stop);
}

/** For a model, which is always told in English. */
export function describeStopToModel(stop: Facts & Named): string {
  return inEnglish(() => describeStop(stop));
}

/** A stop's action and error, for a place that shows them to a person apart. */
export function shownFacts(stop: Facts & Named): Pick<Facts, "action" | "error"> {
  return { action: stop.action, error: stop.error, ...ruleFor(stop).show?.(stop) };
}

export function explainRule(stop: Named, policy: Policy): string {
  const [rule, { multiplier }] = [ruleFor(stop), stop];
  if (multiplier === undefined) return rule.explain(policy, presetOf(policy));
  // Continue raises every count, but the minutes only where they are the rule's own limit.
  const isRaised = (name: string): boolean => name !== "stalledMinutes" || rule === stalled;
  const raised = Object.entries(policy).flatMap(([name, value]): [string, number][] =>
    typeof value === "number" && isRaised(name) ? [[name, value * multiplier]] : [],
  );
  const condition = rule.explain({ ...policy, ...Object.fromEntries(raised) }, presetOf(policy));
  return t("{condition} (more than usual, since you chose Continue)", { condition });
}
