import { existsSync } from "node:fs";
import { historyFiles } from "../../agents/history/find";
import { recordingsIn } from "../../agents/history/recording";
import { agentName } from "../../agents/names";
import type { Origin, Stop } from "../../brake/entry";
import type { Session } from "../../brake/session";
import { storedRuns } from "../../store/presence/runs";
import { logFile, sessionKey, SessionLog, storedSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { isWithin } from "../../system/files";
import { projectFolder } from "../../system/project-folder";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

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

export interface LastRun {
  session: string;
  stop: Stop | undefined;
}

/** The first that is asked for. Of several projects' jobs of one name, this project's is meant. */
function pick<Item>(
  home: Home,
  which: WhichRun,
  items: Iterable<Item>,
  placeOf: (item: Item) => Partial<Origin> | undefined,
): Item | undefined {
  const project = projectFolder(which.folder, home.user);
  let elsewhere: Item | undefined;
  for (const item of items) {
    const { session, job, jobId, cwd } = placeOf(item) ?? {};
    if (which.session !== undefined) {
      if (session === which.session) return item;
    } else if (which.job === undefined) {
      if (cwd && isWithin(which.folder, cwd)) return item;
    } else if (job === which.job || jobId === which.job) {
      if (cwd && isWithin(project, projectFolder(cwd, home.user))) return item;
      elsewhere ??= item;
    }
  }
  return elsewhere;
}

function* sessionsOf(home: Home): Generator<Session> {
  for (const { key } of storedSessions(home)) yield new SessionLog(home, key).session;
}

/** The agent that has worked in the folder since then, by its own records, in a session of which no hook told us. */
function unheardSince(home: Home, folder: string, since: number): string | undefined {
  // A history that cannot be read proves nothing either way, and the doctor reports it.
  for (const { file } of historyFiles(home, () => undefined, since)) {
    try {
      for (const { agent, session, cwd, events } of recordingsIn(file, () => undefined)) {
        if (!agent || !session || !cwd || !isWithin(folder, cwd)) continue;
        if (existsSync(logFile(home, sessionKey({ agent, session })))) continue;
        for (const some of events)
          for (const event of some) if (event.type === "call" && event.call.at > since) return agent;
      }
    } catch {
      continue;
    }
  }
  return undefined;
}

/** The latest such run, and the stop that ended it, if one did. Throws if we did not see how the latest run went. */
export function lastRun(home: Home, which: WhichRun): LastRun {
  const { folder } = which;
  const latest = pick(home, which, sessionsOf(home), ({ origin }) => origin);
  const run = pick(home, which, storedRuns(home), (one) => one);
  const isOfRun = run && (latest?.origin?.run?.id === run.terms.id || run.began >= (latest?.heardAt ?? 0));
  const seenUntil = isOfRun ? run.outcome?.at : latest?.heardAt;
  const isByFolder = (which.session ?? which.job) === undefined;
  const unheard = isByFolder && seenUntil !== undefined ? unheardSince(home, folder, seenUntil) : undefined;
  if (unheard)
    throw new UserError(
      t("the latest run in {folder} was of {agent}, and no hook told us of it", { folder, agent: agentName(unheard) }),
    );
  if (isOfRun) {
    if (!run.outcome) throw new UserError(t("the latest brake run has not ended, or was cut off"));
    const { session, stop } = run.outcome;
    if (session === undefined) throw new UserError(t("the latest brake run heard from no agent"));
    return { session, stop };
  }
  if (!latest?.origin)
    throw new UserError(t("no run was recorded for {name}", { name: which.session ?? which.job ?? folder }));
  return { session: latest.origin.session, stop: finalStop(latest) };
}
