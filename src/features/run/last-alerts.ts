import { setTimeout as sleep } from "node:timers/promises";
import { startErrandsOf } from "../../store/presence/alert";
import { SENDING_MS, sentAlerts } from "../../store/presence/sent-alerts";
import type { Run } from "../../store/presence/runs";
import type { Home } from "../../store/settings/home";

const POLL_MS = 50;

/** Sends what a run's hooks have left, and gives it a moment to arrive: in a pipeline, the machine may end with us. */
export async function sendLastAlerts(home: Home, { terms, began }: Run): Promise<void> {
  startErrandsOf(home, terms.id);
  const isSending = (): boolean => sentAlerts(home).some(({ at, delivery }) => at >= began && delivery === "sending");
  for (let waited = 0; waited < SENDING_MS && isSending(); waited += POLL_MS) await sleep(POLL_MS);
}
