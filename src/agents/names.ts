import { findAgent } from ".";
import { listed } from "../text/counted";
import { t } from "../text/l10n";

/** What people call the agent with this id. */
export function agentName(id: string): string {
  return findAgent(id)?.title ?? t("Agent");
}

/** The agents' names as a phrase: "A, B or C". */
export function anyOf(ids: Iterable<string>): string {
  return listed([...ids].map(agentName), "disjunction");
}
