import { AGENTS, connectedAgents } from "../../agents";
import type { Diagnosis } from "../../agents/connector";
import { agentName } from "../../agents/names";
import { SCOPES } from "../../brake/budget/limits";
import { type Unit } from "../../brake/budget/spend";
import type { Home } from "../../store/settings/home";
import { startOfDay } from "../../text/days";
import { excerpt } from "../../text/excerpt";
import { quote } from "../../text/quote";
import { limitText } from "../budget/wording";
import { sessionId } from "../usage/past";
import { Pricer } from "../usage/pricing";
import { ledgerSince, measuredSessions } from "../usage/usage";

const RECENT_DAYS = 7;
const OTHER_LIMITS = "Set a limit in calls or minutes as well. Those hold for every agent.";

/** As in "300 calls a turn, $20.00 a day". Empty if none is set. */
export function budgetSummary({ config }: Home): string {
  return config.limits.toReversed().map(limitText).join(", ");
}

/** The limits that cannot be measured for some agent or model. */
export function budgetFindings(home: Home): Diagnosis[] {
  const isLimited = (unit: Unit): boolean => SCOPES.some((scope) => home.config.budget[scope]?.[unit] !== undefined);
  const units = (["tokens", "dollars"] as const).filter(isLimited).join(" or ");
  if (!units) return [];
  const recent = ledgerSince(home, startOfDay(Date.now(), -RECENT_DAYS));
  const measured = measuredSessions(recent);
  const silent = new Set(
    recent.filter((line) => line.calls > 0 && !measured.has(sessionId(line))).map(({ agent }) => agent),
  );
  const reasons = new Map([...silent].map((id) => [agentName(id), "Some of its recent sessions reported no tokens."]));
  const connected = connectedAgents(home);
  for (const { title, usage } of AGENTS.filter((agent) => connected.includes(agent.id))) {
    const reason = usage ? usage.gap : "It reports no tokens.";
    if (reason) reasons.set(title, reason);
  }
  reasons.set("an agent that is only watched in a terminal", "A terminal shows no tokens.");
  const gaps = [...reasons].map(([who, reason]): Diagnosis => {
    const message = `A limit in ${units} cannot be measured for ${who}. ${reason}`;
    return { severity: "note", message, remedy: OTHER_LIMITS };
  });
  const responses = isLimited("dollars") ? recent.flatMap(({ unpriced }) => unpriced ?? []) : [];
  const models = new Set(new Pricer(home.config.prices).price(responses).unpriced.map(({ model }) => model));
  const unpriced = [...models].map((model): Diagnosis => {
    const which = model ? `the model ${quote(excerpt(model, 80))}` : "a model that its agent does not name";
    const message = `A limit in dollars cannot be measured for ${which}, which has no known price.`;
    return { severity: "note", message, remedy: `Add it to "prices" in ${home.configFile}, or set a limit in tokens.` };
  });
  return [...unpriced, ...gaps];
}
