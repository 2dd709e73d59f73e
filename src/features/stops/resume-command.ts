import { findAgent } from "../../agents";
import { powerShellQuote, shellQuote } from "../../system/processes/quoting";
import type { StopStatus } from "../status/status";

/** What the model reads as the user's message. The answer itself comes through our hook. Every shell takes it as it is. */
const GO_ON = '"Please go on from where you were stopped."';

/** The agent's own command that takes up an ended session again. It must be run in the session's folder. */
export function resumeCommand({ ended, session }: StopStatus): string | undefined {
  // The id comes from the agent, and goes into a command line.
  if (!ended || !session || session.chat !== undefined || !/^\w[\w.-]*$/.test(session.session)) return undefined;
  return findAgent(session.agent)?.resume?.(session.session, GO_ON);
}

/** The same, for a terminal that may be in any folder. */
export function resumeLine(stop: StopStatus): string | undefined {
  const [command, cwd] = [resumeCommand(stop), stop.session?.cwd];
  if (command === undefined || cwd === undefined) return command;
  return process.platform === "win32"
    ? `cd ${powerShellQuote(cwd)}; ${command}`
    : `cd ${shellQuote(cwd)} && ${command}`;
}
