import { findAgent } from ".";

/** What people call the agent with this id. */
export function agentName(id: string): string {
  return findAgent(id)?.title ?? "Agent";
}

/** The agents' names as a phrase: "A, B or C". */
export function anyOf(ids: Iterable<string>): string {
  const names = [...ids].map(agentName);
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" or ");
}
