import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { historyFiles, type OnError } from "../../agents/history/find";
import { recordingsIn } from "../../agents/history/recording";
import { isSandboxed } from "../../agents/sandbox";
import type { Origin } from "../../brake/entry";
import { storedSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { isWithin, modifiedAt } from "../../system/files";
import { printable } from "../../text/excerpt";
import { causeOf, loopConfig } from "../audit/replay";
import { planText, readPlanOf } from "../budget/plans";
import type { InboxItem } from "../status/inbox-item";
import { Overview } from "../status/overview";
import { sessionId } from "../usage/past";
import { SpendingReader } from "../usage/usage";
import { errorRows } from "./errors";
import { OUTCOMES, type Project, type Report, type Run } from "./model";
import { costOf, fullestOf, runOf, type Sources } from "./run";
import { trailOfLog, trailOfRecording, type Trail } from "./trail";
import { t } from "../../text/l10n";

const EVENING_HOUR = 18;
const BY_URGENCY = Object.keys(OUTCOMES);

/** Where a report begins unless the user says otherwise. */
export function yesterdayEvening(): number {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1, EVENING_HOUR).getTime();
}

function projectName(home: Home, folder: string | undefined): string {
  if (folder === undefined) return t("Other");
  return printable(isWithin(home.user, folder) ? join("~", relative(home.user, folder)) : folder);
}

function projectsOf(home: Home, runs: Map<Run, Sources>, inbox: InboxItem[]): Project[] {
  const folders = new Set([...[...runs.keys()].map(({ project }) => project), ...inbox.map(({ folder }) => folder)]);
  const projects = [...folders].map((folder): Project => {
    const own = [...runs.keys()].filter(({ project }) => project === folder);
    own.sort(
      (a, b) => BY_URGENCY.indexOf(a.outcome) - BY_URGENCY.indexOf(b.outcome) || b.cost.dollars - a.cost.dollars,
    );
    const waiting = inbox
      .filter((item) => item.folder === folder)
      // What needs a decision comes before what only needs reading.
      .sort((a, b) => Number(a.dismissible && !a.stop) - Number(b.dismissible && !b.stop))
      .map(({ id, text, command }) => ({ id, text, command: `brake ${command}` }));
    return { folder, name: projectName(home, folder), runs: own, waiting, cost: totalOf(own, runs) };
  });
  const waits = ({ waiting }: Project): number => Math.sign(waiting.length);
  return projects.sort((a, b) => waits(b) - waits(a) || b.cost.dollars - a.cost.dollars || b.cost.calls - a.cost.calls);
}

function totalOf(runs: Run[], sources: Map<Run, Sources>): Report["cost"] {
  const calls = runs.reduce((sum, { cost }) => sum + cost.calls, 0);
  return { ...costOf(runs.flatMap((run) => sources.get(run)?.turns ?? [])), calls };
}

/** Puts together what ran since some moment. A second read takes in only the files that have changed. */
export class ReportReader {
  private readonly spending: SpendingReader;
  private readonly known = new Map<string, { version: number; trails: Trail[] }>();
  /** Some agents record a subagent as a session of its own. This has the session that each belongs to. */
  private readonly roots = new Map<string, string>();

  constructor(readonly since: number) {
    this.spending = new SpendingReader(since);
  }

  read(home: Home): Report {
    const skipped = new Map<string, string>();
    const sessions = this.sourcesOf(home, (file, error) => skipped.set(file, causeOf(error)));
    const status = new Overview(home).status();
    const runs = new Map<Run, Sources>();
    for (const sources of sessions) {
      const run = runOf(sources, status, this.since);
      if (run) runs.set(run, sources);
    }
    const failures = [...runs.values()].flatMap((sources) => {
      const place = { session: sessionId(sources.origin), project: sources.origin.cwd, turns: sources.turns };
      return fullestOf(sources).flatMap((trail) => trail.failures.map((step) => ({ ...place, step })));
    });
    return {
      since: this.since,
      projects: projectsOf(home, runs, status.inbox),
      errors: errorRows(failures),
      cost: totalOf([...runs.keys()], runs),
      plans: (status.plans ?? []).map(planText),
      skipped: [...skipped].map(([file, reason]) => ({ file, reason })),
    };
  }

  private sourcesOf(home: Home, onError: OnError): Sources[] {
    const sessions = new Map<string, Sources>();
    const of = (origin: Origin): Sources => {
      const id = this.roots.get(sessionId(origin)) ?? sessionId(origin);
      const sources = sessions.get(id) ?? { origin, records: [], turns: [] };
      sessions.set(id, sources);
      return sources;
    };
    const trailsOf = (name: string, version: number, read: () => Trail[]): Trail[] => {
      try {
        if (this.known.get(name)?.version !== version) this.known.set(name, { version, trails: read() });
      } catch (error) {
        onError(name, error);
      }
      return this.known.get(name)?.trails ?? [];
    };
    // Our logs come first, since they know a session's project and job best.
    for (const { key, modified } of storedSessions(home).filter((log) => log.modified >= this.since))
      for (const log of trailsOf(key, modified, () => [trailOfLog(home, key, this.since)])) of(log.origin).log = log;
    for (const { file, size } of historyFiles(home, onError, this.since).toReversed()) {
      // A database may have its latest changes in a file beside it.
      const version = size + (modifiedAt(`${file}-wal`) ?? 0);
      for (const record of trailsOf(file, version, () => this.readRecords(home, file)))
        of(record.origin).records.push(record);
    }
    for (const line of this.spending.read(home, onError)) of(line).turns.push(line);
    return [...sessions.values()];
  }

  private readRecords(home: Home, transcript: string): Trail[] {
    const trails: Trail[] = [];
    // Each recording must be read before the next is asked for.
    for (const recording of recordingsIn(transcript, () => undefined)) {
      const { agent, session = "", root = session, cwd, job } = recording;
      if (agent === undefined) continue;
      const origin = { agent, session: root, cwd, job, transcript };
      if (root !== session) this.roots.set(sessionId({ agent, session }), sessionId(origin));
      trails.push(trailOfRecording(origin, recording, this.since, loopConfig(home.config)));
      // A session that no hook saw may have met its vendor's limit. Where nothing is set up, nothing is written.
      if (existsSync(home.state) && !isSandboxed(home)) readPlanOf(home, origin);
    }
    return trails;
  }
}
