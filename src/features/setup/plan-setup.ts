import { AGENTS, connectedAgents, setups } from "../../agents";
import type { Diagnosis } from "../../agents/connector";
import { historyFiles } from "../../agents/history/find";
import { storedPlan } from "../../store/sessions/plans";
import type { Home } from "../../store/settings/home";
import { t } from "../../text/l10n";

/** How many of the latest records are searched for a sign of a plan. */
const LATEST_RECORDS = 5;

/** Whether any agent has given figures of a subscription, to us or in one of its latest records. */
export function isOnPlan(home: Home): boolean {
  const sources = AGENTS.filter(({ plan }) => plan);
  if (sources.some(({ id }) => storedPlan(home, id))) return true;
  // A record that cannot be read only changes the order of a menu. `brake usage` names it.
  const latest = historyFiles(home, () => undefined).slice(0, LATEST_RECORDS);
  return latest.some(({ file }) => sources.some(({ plan }) => plan?.inTranscript(file)));
}

/** The connected agents that would give figures, if something were changed in their settings. */
export function lackingPlanFeed(home: Home): string[] {
  return connectedAgents(home).filter((agent) => setups("planFeed").get(agent)?.isOn(home) === false);
}

/** For each connected agent, the runs in which a limit on the plan cannot be measured. */
export function planFindings(home: Home): Diagnosis[] {
  if (!home.config.limits.some(({ scope }) => scope === "plan")) return [];
  const connected = connectedAgents(home);
  return AGENTS.filter(({ id }) => connected.includes(id)).map(({ id, title, plan }): Diagnosis => {
    if (lackingPlanFeed(home).includes(id)) {
      const message = t(
        "Your plan limit cannot be measured for {title}, whose status line does not pass us its figures.",
        { title },
      );
      return { severity: "problem", message, remedy: t("Run: brake connect {id} --plan", { id }) };
    }
    const message = plan
      ? t("Your plan limit is not measured in every run of {title}. {gap}", { title, gap: plan.gap() })
      : t("Your plan limit cannot be measured for {title}, which gives no figures of a plan.", { title });
    return {
      severity: "note",
      message,
      remedy: t("Set a limit in calls or minutes as well. Those hold for every run."),
    };
  });
}
