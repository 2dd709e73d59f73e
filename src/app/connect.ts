import type { ConnectOptions, Connector, Outcome } from "../agents/connector";
import { CONNECTORS } from "../agents/connectors";
import { openHome, type Home } from "../store/home";
import { UserError } from "../store/user-error";
import { blockSkills } from "./gate/block-skills";
import { ensureConfig, installLauncher } from "./install";
import { ensureInstructions } from "./instructions";

function connectorOf(agent: string): Connector {
  const connector = CONNECTORS.get(agent);
  if (!connector) throw new UserError(`cannot connect ${agent}; the agents are ${[...CONNECTORS.keys()].join(", ")}`);
  return connector;
}

/** `dist` is the folder that holds the running bundles. The warnings say what still keeps the brake from working. */
export function connect(
  home: Home,
  agent: string,
  dist: string,
  options: ConnectOptions = {},
): Outcome & { warnings: string[] } {
  const connector = connectorOf(agent);
  ensureConfig(home);
  installLauncher(home, dist);
  const outcome = connector.connect(home, options);
  // Connecting Hermes records its home, which is where the instructions then belong.
  const after = openHome(home.env);
  ensureInstructions(after);
  const unblocked = blockSkills(after, connectedAgents(after));
  const problems = connector.diagnose(after, home.user).filter(({ severity }) => severity === "problem");
  return { ...outcome, warnings: [...problems.map(({ message, remedy }) => `${message} ${remedy}`), ...unblocked] };
}

export function disconnect(home: Home, agent: string): Outcome {
  const connector = connectorOf(agent);
  const connected = connectedAgents(home);
  if (connected.includes(agent))
    blockSkills(
      home,
      connected.filter((other) => other !== agent),
    );
  return connector.disconnect(home);
}

/** An agent whose configuration cannot be read is not connected. The doctor says why. */
export function connectedAgents(home: Home): string[] {
  return [...CONNECTORS].flatMap(([agent, connector]) => {
    try {
      return connector.isConnected(home) ? [agent] : [];
    } catch {
      return [];
    }
  });
}
