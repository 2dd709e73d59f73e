import type { Job } from "../../store/sessions/jobs";
import { quote } from "../../text/quote";

/** As in “The job “nightly” is parked”. */
export function jobState({ name, parked }: Pick<Job, "name" | "parked">): string {
  return parked ? `The job ${quote(name)} is parked` : `The last run of the job ${quote(name)} was stopped`;
}
