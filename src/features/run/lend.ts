import { join } from "node:path";
import { CONNECTABLE, setups } from "../../agents";
import { RUN_VARIABLE, type Run } from "../../store/presence/runs";
import type { Home } from "../../store/settings/home";
import { messageOf, refreshFile } from "../../system/files";
import { findProgram } from "../../system/processes/programs";
import { changeSettings } from "./loans";
import { recognise } from "./recognise";

// Gives a run our hooks. An agent that is connected is given none beside its own, so no event is counted twice.

export interface Launch {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** The agent that the command starts directly. */
  agent: string | undefined;
  /** By agent, why it could not be given our hooks. */
  failures: Map<string, string>;
}

/** Returns false if the agent has no such variable, or the user has a use of their own for it. */
function lendByVariable(home: Home, agent: string, { env }: Launch): boolean {
  const variable = setups("lending").get(agent)?.variable;
  if (!variable || setups("connector").get(agent)?.isConnected(home)) return false;
  const folder = join(home.root, "lent", agent);
  const value = join(folder, variable.entry ?? "");
  if (env[variable.name] && env[variable.name] !== value) return false;
  for (const [name, text] of Object.entries(variable.files(home, folder))) refreshFile(join(folder, name), text);
  env[variable.name] = value;
  return true;
}

export function lendHooks(home: Home, { terms }: Run, command: string[]): Launch {
  const started = recognise(command, home.env);
  // Our launcher sets this to run us, and an Electron program under the agent would not start with it.
  const env = { ...home.env, ELECTRON_RUN_AS_NODE: undefined, [RUN_VARIABLE]: terms.id };
  const launch: Launch = { command, env, agent: started?.agent, failures: new Map() };
  for (const { keptPrefix } of setups("lending").values())
    if (keptPrefix) launch.env[keptPrefix + RUN_VARIABLE] = terms.id;

  // A script may start any agent, and an agent any other that is installed.
  const isInstalled = (agent: string): boolean =>
    findProgram(setups("connector").get(agent)?.program ?? agent, home.env) !== undefined;
  for (const agent of CONNECTABLE.filter((one) => !started || one === started.agent || isInstalled(one))) {
    const direct = agent === started?.agent ? started : undefined;
    const lending = setups("lending").get(agent);
    try {
      if (lendByVariable(home, agent, launch)) continue;
      const leftAlone = direct ? undefined : lending?.whyLeftAlone?.(home);
      if (leftAlone) launch.failures.set(agent, leftAlone);
      const needsSettings = direct ? !lending?.flags : !leftAlone;
      // Hooks that another run has put there must stay until this one ends too.
      changeSettings(home, agent, terms.id, needsSettings ? "make" : "keep");
      if (!direct || !lending?.flags) continue;
      const args = lending.flags(home, command.slice(direct.argumentsAt), terms.waits);
      launch.command = [...command.slice(0, direct.argumentsAt), ...args];
    } catch (error) {
      launch.failures.set(agent, messageOf(error));
    }
  }
  return launch;
}
