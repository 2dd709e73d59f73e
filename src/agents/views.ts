import { hasConnection, placesOf } from "../store/installation/connections";
import type { Home } from "../store/settings/home";
import { findAgent } from ".";

export function movedBy(agent: string): string[] {
  return findAgent(agent)?.folder?.movedBy ?? [];
}

/** The home as each `connect` of this agent saw it, and as we do. */
export function viewsOf(home: Home, agent: string): Home[] {
  return placesOf(home, agent, movedBy(agent)).map((place) => ({ ...home, env: { ...home.env, ...place } }));
}

/** The first view in which our hooks are installed. Throws if the agent's settings cannot be read. */
export function connectedView(home: Home, agent: string): Home | undefined {
  const connector = findAgent(agent)?.setup?.().connector;
  return viewsOf(home, agent).find((view) => connector?.isConnected(view));
}

/** The user has connected the agent and never disconnected it, and yet our hooks are nowhere. */
export function hasVanished(home: Home, agent: string): boolean {
  return hasConnection(home, agent) && connectedView(home, agent) === undefined;
}
