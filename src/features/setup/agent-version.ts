import type { Connector } from "../../agents/connector";
import { programWord } from "../../store/installation/launcher";
import type { Home } from "../../store/settings/home";
import { findProgram, runLine } from "../../system/processes/programs";

/** Undefined if the agent is not on PATH, as when an editor's extension brings it, or if it does not say. */
export async function agentVersion(home: Home, { program }: Connector): Promise<string | undefined> {
  const file = findProgram(program, home.env);
  if (!file) return undefined;
  const { stdout } = await runLine(`${programWord(file)} --version`, { env: home.env });
  return /\d+\.\d+\.\d+/.exec(stdout)?.[0];
}
