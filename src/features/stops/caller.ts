import { callersIn, FOR_USER, type CallingAgent } from "../../agents/caller";
import { canStopAgent } from "../../brake/presets";
import type { OwnCommand } from "../../shell/own-command";
import { liftsBrake } from "../../shell/self-release";
import { SessionLog, sessionKey } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { ancestorsOf, environmentOf, hasExited } from "../../system/processes/processes";
import { UserError } from "../../system/user-error";
import { Overview } from "../status/overview";
import { usersOwnCommandText } from "../status/stop-text";
import { isStopped } from "./self-release";

// The command's own check of who runs it, which holds however the command line was spelled.

function stateOf(home: Home, { agent, session }: CallingAgent): "running" | "over" | "unknown" {
  const known = session === undefined ? undefined : new SessionLog(home, sessionKey({ agent, session })).session;
  if (!known?.origin) return "unknown";
  return known.phase === "ended" || hasExited(known.origin.process) ? "over" : "running";
}

/** The agent that runs this command, if one does. */
export function callingAgent(home: Home): CallingAgent | undefined {
  // An editor or a tmux that an agent started keeps its variables after the session is over.
  const marked = callersIn(home.env).find((caller) => stateOf(home, caller) !== "over");
  if (marked || process.platform !== "linux") return marked;
  // A script may clear its variables, but not those of the shell above it.
  const above = home.env[FOR_USER] ? [] : ancestorsOf(process.ppid);
  return above.flatMap((pid) => callersIn(environmentOf(pid))).find((caller) => stateOf(home, caller) === "running");
}

/** Throws if an agent runs this command. `words` are those after `brake`. */
export function requireUser(home: Home, words: string): void {
  if (callingAgent(home)) throw new UserError(usersOwnCommandText(words));
}

/** Throws if an agent runs this command to lift the brake. */
export function refuseAgent(home: Home, command: OwnCommand): void {
  if (!home.config.enabled) return;
  const liveLogs = (): SessionLog[] => new Overview(home).liveLogs();
  const stopped = (name: string): boolean =>
    isStopped(
      home,
      liveLogs().map(({ session }) => session),
      name,
    );
  if (!liftsBrake(command, stopped)) return;
  // A pause covers every session, and any of them may have a budget or a preset from its project.
  if (canStopAgent(home.config) || liveLogs().some(({ config }) => canStopAgent(config)))
    requireUser(home, command.verb);
}
