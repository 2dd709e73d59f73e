import type { Job } from "../../store/sessions/jobs";
import { t } from "../../text/l10n";
import { quote } from "../../text/quote";

/** As in “The job “nightly” is parked”. */
export function jobState({ name, parked }: Pick<Job, "name" | "parked">): string {
  const job = quote(name);
  return parked ? t("The job {job} is parked", { job }) : t("The last run of the job {job} was stopped", { job });
}
