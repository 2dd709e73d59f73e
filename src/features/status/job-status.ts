import { describeStop } from "../../brake/rules";
import type { InboxItem } from "../../store/presence/inbox";
import type { Job } from "../../store/sessions/jobs";
import { quote } from "../../text/quote";

/** As in “The job “nightly” is parked”. */
export function jobState({ name, parked }: Pick<Job, "name" | "parked">): string {
  return parked ? `The job ${quote(name)} is parked` : `The last run of the job ${quote(name)} was stopped`;
}

export function jobItems(jobs: Job[]): InboxItem[] {
  return jobs
    .filter(({ open, parked }) => open || parked)
    .map((job) => {
      const { id, at } = job.stop;
      const daily = job.parked ? " One run a day is let through, and a good one unparks it." : "";
      const text = `${jobState(job)}: ${describeStop(job.stop)}.${daily}`;
      const decideWith = job.open ? `answer ${id} TEXT` : `continue ${id}`;
      return { id, kind: job.parked ? "parked-job" : "stop", at, text, stop: id, decideWith };
    });
}
