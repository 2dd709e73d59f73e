import type { Origin, Stop } from "../../brake/entry";
import { findStop, openStops } from "../../brake/session";
import type { Verdict } from "../../brake/verdict";
import { markUnseen } from "../../store/presence/notices";
import { removeAnswer } from "../../store/sessions/answers";
import { noteCall } from "../../store/sessions/claims";
import type { NewFact } from "../../store/sessions/log";
import { currentRun, joinRun } from "../../store/presence/runs";
import { SessionLog, sessionKey } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";
import { inEnglish } from "../../text/l10n";
import { liftNamedStops } from "../named/close-named";
import { announceStop, announceUnanswered, isRepeat, withdrawUnanswered } from "../status/announce";
import { mentionEstimates, mentionLargeTurn, mentionUnmeasured } from "../status/mentions";
import { announceProjects } from "../status/project-notice";
import { finishRun, jobIdFor, rememberStop } from "../stops/jobs";
import { noteFailedRemedy } from "./remedies";

// What follows from a new entry outside its session: alerts, the inbox and jobs. A replay has none of it.

const JOB_LENGTH = 200;

function stopOpened(log: SessionLog, stop: Stop): void {
  const { home, session } = log;
  noteFailedRemedy(home, session, stop);
  // A job's stop outlives its run, so it cannot end unseen.
  if (session.origin?.job !== undefined) rememberStop(home, log, stop);
  if (isRepeat(home, stop)) return;
  if (session.origin?.job === undefined) markUnseen(home, stop.id, log.key);
  announceStop(home, stop, session.origin);
}

function spent(log: SessionLog, verdict?: Verdict): void {
  const { added, becameLarge } = verdict?.counted ?? {};
  if (becameLarge) mentionLargeTurn(log.home, log);
  if (added?.tokens) mentionEstimates(log.home, log);
  if (added) mentionUnmeasured(log.home, log, added);
}

/** The log of a session that is going on now. */
export class LiveLog extends SessionLog {
  override append(facts: readonly NewFact[]): (Verdict | undefined)[] {
    const wereOpen = openStops(this.session);
    const { stoppedByUser } = this.session;
    const verdicts = super.append(facts);
    for (const [index, fact] of facts.entries()) {
      if (fact.type === "prompt") liftNamedStops(this.home, this.session.names, wereOpen[0] ?? stoppedByUser);
      if (fact.type === "call") noteCall(this.home, fact.step);
      if (fact.type === "prompt") withdrawUnanswered(this);
      if (fact.type === "spend") spent(this, verdicts[index]);
      if (fact.type === "heard") removeAnswer(this.home, fact.answer);
      if (fact.type === "turn-end") finishRun(this);
      if (fact.type === "end") announceUnanswered(this, wereOpen);
      // A parked job's stop was announced in the run that met it.
      if (fact.type === "stop" && !fact.stop.parked && findStop(this.session, fact.stop.id))
        stopOpened(this, fact.stop);
    }
    return verdicts;
  }
}

function withOrigin(home: Home, origin: Origin): LiveLog {
  const log = new LiveLog(home, sessionKey(origin));
  const known = log.session.origin;
  const transcript = origin.transcript ?? known?.transcript;
  const run = currentRun(home);
  const job = excerpt(run?.job ?? origin.job ?? home.env.BRAKE_JOB ?? "", JOB_LENGTH) || undefined;
  const moved = known?.cwd !== origin.cwd || known?.transcript !== transcript || known?.job !== job;
  const joins = known?.run?.id !== run?.terms.id;
  if (run && joins) joinRun(home, run.terms.id, log.key);
  if (!known || moved || joins || known.process?.pid !== origin.process?.pid) {
    // A run belongs to the job that it began in, wherever the agent moves.
    const jobId = job && (origin.jobId ?? (known?.job === job ? known.jobId : jobIdFor(home, job, origin.cwd)));
    log.append([{ type: "origin", origin: { ...origin, transcript, job, jobId, run: run?.terms } }]);
  }
  announceProjects(log.home);
  return log;
}

/** The session's log, with this origin in it. What it notes of the project is stored, so it is English. */
export function openSession(home: Home, origin: Origin): LiveLog {
  return inEnglish(() => withOrigin(home, origin));
}
