import { OWN_SESSION } from "../../agents";
import { RUN_VARIABLE, type Run } from "../../store/presence/runs";
import { addToRun, runTotal } from "../../store/sessions/run-ledger";
import type { Home } from "../../store/settings/home";
import { hasExited } from "../../system/processes/processes";
import { openSession, type LiveLog } from "../live/effects";
import { checkLimits } from "../live/limits";
import { countSpending } from "../usage/spending";

const MINUTE_MS = 60_000;
/** Time is written down in steps of this share of the smallest limit, so that is the most by which one is overrun. */
const STEP_SHARE = 0.01;
const LONGEST_STEP_MS = 5000;

/** Enforces limits of minutes while no hook runs, as when the agent hangs or only writes text. */
export class RunClock {
  private countedUntil = performance.now();

  constructor(
    private readonly home: Home,
    private readonly run: Run,
  ) {}

  /** Time at a stop is the user's, and is not counted. */
  skip(): void {
    this.countedUntil = performance.now();
  }

  tick(logs: LiveLog[]): void {
    const { home, run } = this;
    const open = logs.filter(({ session }) => session.phase !== "ended" && !hasExited(session.origin?.process));
    const limits = [...run.terms.limits, ...open.flatMap(({ config }) => config.limits)].filter(
      ({ unit }) => unit === "minutes",
    );
    const step = Math.min(LONGEST_STEP_MS, ...limits.map(({ value }) => value * MINUTE_MS * STEP_SHARE));
    const passed = performance.now() - this.countedUntil;
    if (limits.length === 0 || passed < step) return;
    this.countedUntil += passed;
    addToRun(home, run.terms.id, { minutes: passed / MINUTE_MS });

    for (const log of open) if (log.session.phase === "working") countSpending(log, { until: log.now });
    // One stop is enough, though the run's limit is every session's.
    for (const log of open.length > 0 ? open : this.ownSession()) {
      checkLimits(log, undefined, false);
      if (log.session.stop) return;
    }
  }

  /** With no agent at work, the run gets a session of its own once its time is up, to carry the stop. */
  private ownSession(): LiveLog[] {
    const { home, run } = this;
    const { minutes } = runTotal(home, run.terms.id).spent;
    if (!run.terms.limits.some(({ scope, unit, value }) => scope === "run" && unit === "minutes" && minutes >= value))
      return [];
    const inside = { ...home, env: { ...home.env, [RUN_VARIABLE]: run.terms.id } };
    return [openSession(inside, { agent: OWN_SESSION.id, session: run.terms.id, cwd: run.cwd })];
  }
}
