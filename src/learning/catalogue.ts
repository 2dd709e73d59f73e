import { FAULTS } from "./blacklist/faults";
import type { RuleInfo } from "./rule";
import { RULES } from "./rules";
import { UNCHECKED } from "./rules/safety/unchecked";

/** Everything built in that a finding can name, by its id. */
export const CATALOGUE: ReadonlyMap<string, RuleInfo> = new Map(
  [...RULES, UNCHECKED, ...Object.values(FAULTS)].map((rule) => [rule.id, rule]),
);
