import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { canStopAgent } from "../../brake/presets";
import { openStops, type Session } from "../../brake/session";
import { liftingCommandsIn } from "../../shell/self-release";
import { namedActions } from "../../store/named/named-actions";
import { jobsNamed } from "../../store/sessions/jobs";
import type { SessionLog } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { isWithin } from "../../system/files";
import { MEGABYTE } from "../../system/limits";
import { excerpt } from "../../text/excerpt";
import { usersOwnCommandText } from "../status/stop-text";
import { needsUser } from "../named/take-requests";

export function isStopped(home: Home, sessions: Session[], name: string): boolean {
  return (
    sessions.flatMap(openStops).some((stop) => [stop.name, stop.action].includes(excerpt(name))) ||
    jobsNamed(home, name).length > 0 ||
    namedActions(home).some((action) => action.name === name && needsUser(home, action))
  );
}

/** Whether a path leads to some other program called `brake`. If it is ours after all, the command refuses by itself. */
function isProjectsOwn(home: Home, path: string | undefined, cwd: string): boolean {
  if (path === undefined || /^[~$%]|agent-brake/.test(path)) return false;
  const file = resolve(cwd, path.replaceAll("\\", "/"));
  // A user's own brake.sh for Hermes keeps the same counts as we do.
  if (isWithin(home.hermes, file)) return false;
  try {
    const stats = statSync(file);
    return !stats.isFile() || stats.size > 4 * MEGABYTE || !/agent.brake/i.test(readFileSync(file, "latin1"));
  } catch {
    // The line may build it first, or move to another folder.
    return /^\.[/\\]brake$/.test(path);
  }
}

/** Why a command line is refused before it runs, if it is. This also covers agents that mark no environment. */
export function refuseLifting(log: SessionLog, line: string, cwd = log.home.user): string | undefined {
  const { home, session } = log;
  const command = liftingCommandsIn(line, (name) => isStopped(home, [session], name)).find(
    ({ path }) => !isProjectsOwn(home, path, cwd),
  );
  if (!command || !canStopAgent(home.config)) return undefined;
  log.append([{ type: "refuse", rule: "self-release", action: excerpt(line) }]);
  return usersOwnCommandText(command.verb);
}
