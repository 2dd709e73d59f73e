import type { Stop } from "../../brake/entry";
import type { Session } from "../../brake/session";
import { SessionLog, storedSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { isWithin } from "../../system/files";
import { projectFolder } from "../../system/project-folder";

export interface WhichRun {
  /** The agent's own id for the session. */
  session?: string | undefined;
  job?: string | undefined;
  /** Where it ran, if neither of the others is given. */
  folder: string;
}

/** The stop on which a session stands, or with which it ended. */
function finalStop({ stop, stoppedByUser, closed, heardAt }: Session): Stop | undefined {
  const last = closed.at(-1);
  return stop ?? stoppedByUser ?? (last?.how === "expired" && last.closedAt >= heardAt ? last : undefined);
}

/** The latest such run, and the stop that ended it, if one did. */
export function lastRun(home: Home, which: WhichRun): { session: string; stop: Stop | undefined } | undefined {
  const project = projectFolder(which.folder, home.user);
  let elsewhere: ReturnType<typeof lastRun>;
  for (const { key } of storedSessions(home)) {
    const { session } = new SessionLog(home, key);
    const { origin } = session;
    if (!origin) continue;
    const asked = which.session ?? which.job;
    const named = which.session === undefined ? origin.job : origin.session;
    const matches =
      asked === undefined
        ? origin.cwd && isWithin(which.folder, origin.cwd)
        : named === asked || origin.jobId === asked;
    if (!matches) continue;
    const run = { session: origin.session, stop: finalStop(session) };
    // Of several projects' jobs of one name, this project's is meant.
    if (which.job === undefined || (origin.cwd && isWithin(project, projectFolder(origin.cwd, home.user)))) return run;
    elsewhere ??= run;
  }
  return elsewhere;
}
