import { join } from "node:path";
import type { Origin } from "../../brake/entry";
import { readText } from "../../system/files";
import { asArray, asObject, asString, parseJson } from "../../system/json";

const CRON_SESSION = /^cron_(.+)_\d{8}_\d{6}$/;

/** The cron job that a session is a run of, if it is one. Its name is looked up in these Hermes homes. */
export function cronJobOf(session: string, homes: () => string[]): Pick<Origin, "job" | "jobId"> {
  const jobId = CRON_SESSION.exec(session)?.[1];
  if (jobId === undefined) return {};
  const jobs = homes().flatMap((hermes) => {
    const stored = parseJson(readText(join(hermes, "cron", "jobs.json")));
    return asArray(asObject(stored)?.jobs ?? stored).map(asObject);
  });
  const name = asString(jobs.find((job) => job?.id === jobId)?.name)?.trim();
  return { jobId, job: name === undefined || name === "" ? jobId : name };
}
