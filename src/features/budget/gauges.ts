import { gaugesOf, isWindow, type Account, type Gauge, type Limit } from "../../brake/budget/limits";
import { atOwnPrices } from "../../brake/budget/prices";
import { sumOf } from "../../brake/budget/spend";
import { openStops, type Session } from "../../brake/session";
import type { Log } from "../../store/sessions/log";
import { storedPlan } from "../../store/sessions/plans";
import { runTotal } from "../../store/sessions/run-ledger";
import { dayTotal, type DayTotal } from "../../store/sessions/usage-ledger";
import type { Home } from "../../store/settings/home";
import { isInProject } from "../../store/settings/project";

/** A project's limit for a day counts only what was spent in its folder. */
export function dayAccount({ spent, folders, grants }: DayTotal, day: string, { project }: Limit): Account {
  if (project === undefined) return { period: day, spent, grants };
  const inside = Object.entries(folders).flatMap(([cwd, part]) => (isInProject(project, cwd) ? part : []));
  return { period: day, spent: sumOf(...inside), grants };
}

/** Undefined if the ledger cannot be read, which the status shows as a fault. */
export function readableTotal(home: Home, day: string): DayTotal | undefined {
  try {
    return dayTotal(home, day);
  } catch {
    return undefined;
  }
}

/** Without a ledger, a day's limit still holds for each session by itself, and a stop that is open stays so. */
function accountWithoutLedger(session: Session, day: string, { unit }: Limit): Account {
  const stops = openStops(session).flatMap(({ budget }) =>
    budget?.scope === "day" && budget.unit === unit ? budget.spent : [],
  );
  const { grants } = session.spend;
  const spent: Account["spent"] = session.spend.session;
  return { period: day, spent: { [unit]: Math.max(spent[unit] ?? 0, ...stops) }, grants };
}

/**
 * A gauge for every limit on a session. The hook, the editor and `brake status` all judge a stop by these, so they must
 * follow from the log and from stored files, never from the hook's environment.
 */
export function gaugesFor({ home, config, session }: Log, day: string, knownTotal?: DayTotal): Gauge[] {
  const { spend, origin } = session;
  let total = knownTotal;
  return gaugesOf(config.limits, (limit) => {
    const { scope, unit } = limit;
    if (scope === "plan") {
      const plan = home && origin && spend.onPlan && storedPlan(home, origin.agent);
      const window = plan && isWindow(unit) ? plan.windows[unit] : undefined;
      return window && { period: String(window.resetsAt), spent: { [unit]: window.used }, grants: window.grants };
    }
    if (scope === "day") {
      // A replay has no other sessions beside it, and so no day.
      if (!home) return undefined;
      total ??= readableTotal(home, day);
      return total ? dayAccount(total, day, limit) : accountWithoutLedger(session, day, limit);
    }
    if (scope === "run") return home && origin?.run && { ...runTotal(home, origin.run.id), period: origin.run.id };
    const period = scope === "turn" ? String(spend.turnBegan) : "";
    return { period, spent: atOwnPrices(spend[scope], config.prices), grants: spend.grants };
  });
}
