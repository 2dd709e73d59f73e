import { gaugesOf, grantKey } from "../../brake/budget/limits";
import type { SessionLog } from "../../store/sessions/session-log";
import type { DayTotal } from "../../store/sessions/usage-ledger";
import type { Home } from "../../store/settings/home";
import { dayAccount, gaugesFor } from "../budget/gauges";
import { sessionStatus, type Status } from "./status";

/** The very gauges that the hooks go by. The user's own for the day are there even while no agent runs. */
export function shownGauges(
  home: Home,
  logs: SessionLog[],
  day: string,
  total: DayTotal | undefined,
): Status["gauges"] {
  const own = gaugesOf(home.config.limits, (limit) =>
    limit.scope === "day" && total ? dayAccount(total, day, limit) : undefined,
  );
  const shown = new Map<string, Status["gauges"][number]>(own.map((gauge) => [grantKey(gauge), gauge]));
  for (const log of logs) {
    const session = sessionStatus(log);
    for (const gauge of gaugesFor(log, day, total)) {
      const isShared = gauge.scope !== "turn" && gauge.scope !== "session";
      // A turn that is over can use up nothing more.
      const isOver = !log.session.stop && (session.phase !== "working" || gauge.state === "reached");
      if (gauge.scope === "turn" && isOver) continue;
      if (isShared) shown.set(grantKey(gauge), gauge);
      else shown.set(`${log.key} ${grantKey(gauge)}`, { ...gauge, session });
    }
  }
  return [...shown.values()];
}
