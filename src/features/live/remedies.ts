import { causeOf } from "../../brake/classify/outcome/cause";
import type { Stop } from "../../brake/entry";
import type { Session } from "../../brake/session";
import type { Streak } from "../../brake/streaks/streak";
import type { Hint, Verdict } from "../../brake/verdict";
import { post } from "../../store/presence/inbox";
import type { Log } from "../../store/sessions/log";
import { saveRemedy, storedRemedies, type Remedy } from "../../store/sessions/remedies";
import type { Home } from "../../store/settings/home";
import { isWithin, realPath } from "../../system/files";
import { projectFolder } from "../../system/project-folder";
import { excerpt } from "../../text/excerpt";
import { quote } from "../../text/quote";

// A remedy costs nothing until its error comes. Then the model gets it at the first failure, once in a turn.

/** A folder outside any repository takes in those below it, unless it is the user's home or above that. */
function appliesIn(home: Home, { project }: Remedy, cwd: string): boolean {
  const here = projectFolder(cwd, home.user);
  return here === project || (isWithin(project, here) && !isWithin(project, realPath(home.user)));
}

function remedyOf(home: Home, { origin }: Session, { error, failure, attempts }: Streak): Remedy | undefined {
  const cwd = origin?.cwd;
  const cause = causeOf({ error, errorHash: failure.errorHash });
  const isSameError = ({ actionHash, ...remedy }: Remedy): boolean =>
    causeOf(remedy) === cause && (actionHash === undefined || actionHash === attempts.at(-1)?.actionHash);
  return storedRemedies(home).findLast((remedy) => isSameError(remedy) && cwd && appliesIn(home, remedy, cwd));
}

function streakOf({ histories }: Session, key: string | undefined, subagent: string | undefined): Streak | undefined {
  return histories.find((kept) => kept.subagent === subagent)?.history.streaks.find((streak) => streak.key === key);
}

function wasGiven({ remedied = [] }: Session, { id }: Remedy, subagent: string | undefined): boolean {
  return remedied.some((given) => given.remedy === id && given.subagent === subagent);
}

/** The remedies for the calls that have just failed. Each is noted in the log. */
export function giveRemedies(log: Log, verdicts: Verdict[], subagent: string | undefined): Hint[] {
  const { home } = log;
  // An agent that we see only in a terminal cannot be told anything.
  if (!home || log.session.origin?.canHold === false) return [];
  return verdicts.flatMap((verdict) => {
    const streak = streakOf(log.session, verdict.streak, subagent);
    const remedy = streak && remedyOf(home, log.session, streak);
    if (!remedy || wasGiven(log.session, remedy, subagent)) return [];
    const text =
      `[Agent Brake] The error ${quote(streak.error)} has come before in this project. ` +
      `The user said then, and asked that you be told:\n\n${remedy.text}`;
    const hint: Hint = {
      rule: "remedy",
      remedy: remedy.id,
      level: 0,
      action: streak.action,
      count: streak.count,
      text,
    };
    log.append([{ type: "hint", hint, subagent, injected: true }]);
    return [hint];
  });
}

/** An agent that had the remedy and is stopped on its error all the same shows that it no longer works. */
export function noteFailedRemedy(home: Home, session: Session, stop: Stop): void {
  const streak = streakOf(session, stop.key, stop.subagent);
  const remedy = streak && remedyOf(home, session, streak);
  if (!remedy || !wasGiven(session, remedy, stop.subagent)) return;
  saveRemedy(home, { ...remedy, failedAt: stop.at });
  const facts = { error: remedy.error, remedy: excerpt(remedy.text, 120), project: remedy.project };
  post(home, { kind: "failed-remedy", key: remedy.id, facts, folder: remedy.project });
}
