import { join } from "node:path";
import type { Origin, Stop } from "../../brake/entry";
import { listFolder, readText, removeFile, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";
import { withLock } from "../../system/disk/lock";
import { fingerprint } from "../../text/fingerprint";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

/** What is remembered of a recurring job, from a run that was stopped until one goes well. */
export interface Job {
  /** As in its runs' `Origin`. */
  id: string;
  name: string;
  /** The latest stop, with the run that it came in. */
  stop: Stop;
  origin: Origin;
  run: string | undefined;
  /** Equal for stops on the same error. */
  errorKey: string;
  /** The stop still waits for the user. */
  open: boolean;
  parked: boolean;
  /**
   * The stops since the last good run. Each run printed its own id, so any of them can be used to answer the latest.
   */
  stopped: { id: string; session: string }[];
  /** The local day of the last run that was let through. */
  triedOn: string;
  /** The key of the last session that was let through, unless it was stopped. `turnedAway` is the last that was not. */
  admitted?: string | undefined;
  turnedAway?: string | undefined;
  /** The user's decision, which the next run applies. An answer's text is stored under the id `entry`. */
  decision?: { how: "answer" | "continue"; entry: string; small?: boolean | undefined } | undefined;
}

export function jobsFolder(home: Home): string {
  return join(home.state, "jobs");
}

function jobFile(home: Home, id: string): string {
  return join(jobsFolder(home), `${fingerprint(id)}.json`);
}

export function jobIn(file: string): Job | undefined {
  const job = asObject(parseJson(readText(file)));
  const valid = job?.v === FORMAT && asObject(job.stop) && asObject(job.origin) && Array.isArray(job.stopped);
  return valid ? ({ id: job.name, ...job } as unknown as Job) : undefined;
}

export function readJob(home: Home, id: string): Job | undefined {
  return jobIn(jobFile(home, id));
}

export function storedJobs(home: Home): Job[] {
  const names = listFolder(jobsFolder(home)).filter((name) => name.endsWith(".json"));
  return names.flatMap((name) => jobIn(join(jobsFolder(home), name)) ?? []);
}

export function jobIdOf(origin: Origin | undefined): string | undefined {
  return origin?.jobId ?? origin?.job;
}

/** The jobs that go by this name, or by this id of their scheduler's. */
export function jobsNamed(home: Home, name: string): Job[] {
  return storedJobs(home).filter((job) => job.name === name || job.id === name);
}

export function hasStop({ stopped }: Job, id: string | undefined): boolean {
  return stopped.some((one) => one.id === id);
}

/** Changes a job under a lock, since runs may overlap. If `change` returns undefined, the job is deleted. */
export function updateJob(home: Home, id: string, change: (job: Job | undefined) => Job | undefined): void {
  withLock(join(home.state, "locks", `job-${fingerprint(id)}`), () => {
    const job = change(readJob(home, id));
    if (job) replaceFile(jobFile(home, id), JSON.stringify({ ...job, v: FORMAT }));
    else removeFile(jobFile(home, id));
  });
}
