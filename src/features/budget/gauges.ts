import { gaugesOf, isWindow, type Account, type Gauge, type Limit } from "../../brake/budget/limits";
import { sumOf } from "../../brake/budget/spend";
import type { Log } from "../../store/sessions/log";
import { storedPlan } from "../../store/sessions/plans";
import { dayTotal, type DayTotal } from "../../store/sessions/usage-ledger";
import { isInProject } from "../../store/settings/project";

/** A project's limit for a day counts only what was spent in its folder. */
export function dayAccount({ spent, folders, grants }: DayTotal, day: string, { project }: Limit): Account {
  if (project === undefined) return { period: day, spent, grants };
  const inside = Object.entries(folders).flatMap(([cwd, part]) => (isInProject(project, cwd) ? part : []));
  return { period: day, spent: sumOf(...inside), grants };
}

/**
 * A gauge for every limit on a session. The hook, the editor and `brake status` all judge a stop by these, so they must
 * follow from the log and from stored files, never from the hook's environment.
 */
export function gaugesFor({ home, config, session: { spend, origin } }: Log, day: string): Gauge[] {
  let total: DayTotal | undefined;
  return gaugesOf(config.limits, (limit) => {
    const { scope, unit } = limit;
    if (scope === "plan") {
      const plan = home && origin && spend.onPlan && storedPlan(home, origin.agent);
      const window = plan && isWindow(unit) ? plan.windows[unit] : undefined;
      return window && { period: String(window.resetsAt), spent: { [unit]: window.used }, grants: window.grants };
    }
    // A replay has no other sessions beside it, and so no day.
    if (scope === "day") return home && dayAccount((total ??= dayTotal(home, day)), day, limit);
    const period = scope === "turn" ? String(spend.turnBegan) : "";
    return { period, spent: spend[scope], grants: spend.grants };
  });
}
