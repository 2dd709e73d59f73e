import { presetOf } from "../../brake/presets";
import { openStops, type Session } from "../../brake/session";
import { selfReleaseIn } from "../../shell/self-release";
import { namedActions } from "../../store/named/named-actions";
import type { SessionLog } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";
import { selfReleaseText } from "../status/stop-text";
import { needsUser } from "../named/take-requests";

export function isStopped(home: Home, sessions: Session[], name: string): boolean {
  return (
    sessions.flatMap(openStops).some((stop) => [stop.name, stop.action].includes(excerpt(name))) ||
    namedActions(home).some((action) => action.name === name && needsUser(home, action))
  );
}

/** Why a command line is refused before it runs, if it is. This also covers agents that mark no environment. */
export function refuseSelfRelease(log: SessionLog, line: string, cwd = log.home.user): string | undefined {
  const { home, session } = log;
  const command = selfReleaseIn(line, (name) => isStopped(home, [session], name));
  if (!command || !presetOf(home.config).mayStop) return undefined;
  log.append([{ type: "refuse", rule: "self-release", action: excerpt(line) }]);
  return selfReleaseText(command.verb);
}
