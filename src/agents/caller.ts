import type { Environment } from "../store/settings/home";
import { AGENTS } from ".";

// Agents mark the environment of the commands that they run, so a command can tell that it is not the user's.

/** Set for a program that we start for the user: the agent above it is not its caller. */
export const FOR_USER = "BRAKE_FOR_USER";

export interface CallingAgent {
  agent: string;
  /** The agent's own id for the session, if it gives one. */
  session: string | undefined;
}

/** More than one when an agent has started another. */
export function callersIn(env: Environment): CallingAgent[] {
  const valueOf = (name: string | undefined): string | undefined => (name && env[name]) || undefined;
  return AGENTS.flatMap((agent) => {
    const { id, variables } = agent;
    const session = valueOf(variables?.session);
    const inItsTerminal = !env[FOR_USER] && agent.ownsTerminal?.(env);
    return (session ?? valueOf(variables?.mark) ?? inItsTerminal) ? [{ agent: id, session }] : [];
  });
}

/** Whether an agent sets this variable for the commands that it runs. */
export function isAgentsMark(name: string): boolean {
  return AGENTS.some(({ variables }) => name === variables?.session || name === variables?.mark);
}

/** The environment for a program that acts for the user, though an agent may have started us. */
export function asUser(env: Environment): Environment {
  const unmarked = Object.entries(env).filter(([name]) => !isAgentsMark(name));
  return { ...Object.fromEntries(unmarked), [FOR_USER]: "1" };
}
