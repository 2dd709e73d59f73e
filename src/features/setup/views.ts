import { findAgent } from "../../agents";
import { placesOf } from "../../store/installation/connections";
import type { Home } from "../../store/settings/home";

export function movedBy(agent: string): string[] {
  return findAgent(agent)?.folder?.movedBy ?? [];
}

/** The home as each `connect` of this agent saw it, and as we do. */
export function viewsOf(home: Home, agent: string): Home[] {
  return placesOf(home, agent, movedBy(agent)).map((place) => ({ ...home, env: { ...home.env, ...place } }));
}
