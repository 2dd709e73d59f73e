import { AGENTS, connectedAgents, setups } from "../../agents";
import type { Diagnosis } from "../../agents/connector";
import type { Home } from "../../store/settings/home";

const OTHER_LIMITS = "Set a limit in calls or minutes as well. Those hold for every run.";

/** For each connected agent, the runs in which a limit on the plan cannot be measured. */
export function planFindings(home: Home): Diagnosis[] {
  if (!home.config.limits.some(({ scope }) => scope === "plan")) return [];
  const connected = connectedAgents(home);
  return AGENTS.filter(({ id }) => connected.includes(id)).map(({ id, title, plan }): Diagnosis => {
    if (setups("planFeed").get(id)?.isOn(home) === false) {
      const message = `Your plan limit cannot be measured for ${title}, whose status line does not pass us its figures.`;
      return { severity: "problem", message, remedy: `Run: brake connect ${id} --plan` };
    }
    const message = plan
      ? `Your plan limit is not measured in every run of ${title}. ${plan.gap}`
      : `Your plan limit cannot be measured for ${title}, which gives no figures of a plan.`;
    return { severity: "note", message, remedy: OTHER_LIMITS };
  });
}
