import { setTimeout as sleep } from "node:timers/promises";
import { isOnStopDue, startErrandsOf } from "../../store/presence/alert";
import { SENDING_MS, sentAlerts } from "../../store/presence/sent-alerts";
import type { Run } from "../../store/presence/runs";
import type { Home } from "../../store/settings/home";
import { ON_STOP_SECONDS } from "../alerts/on-stop";

const POLL_MS = 50;
/** The program's own time begins only when its courier has started. */
const ON_STOP_MS = ON_STOP_SECONDS * 1000 + SENDING_MS;

async function waitWhile(isBusy: () => boolean, longest: number): Promise<void> {
  for (let waited = 0; waited < longest && isBusy(); waited += POLL_MS) await sleep(POLL_MS);
}

/** Sends what a run's hooks have left, and waits for that and for `onStop`: in a pipeline, the machine may end with us. */
export async function sendLastAlerts(home: Home, { terms, began }: Run): Promise<void> {
  startErrandsOf(home, terms.id);
  const isSending = (): boolean => sentAlerts(home).some(({ at, delivery }) => at >= began && delivery === "sending");
  await Promise.all([waitWhile(isSending, SENDING_MS), waitWhile(() => isOnStopDue(home, began), ON_STOP_MS)]);
}
