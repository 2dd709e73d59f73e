import { AGENTS, connectedAgents } from "../../agents";
import type { Diagnosis } from "../../agents/connector";
import { agentName } from "../../agents/names";
import { SCOPES } from "../../brake/budget/limits";
import { DEFAULT_RATES } from "../../brake/budget/prices";
import type { Unit } from "../../brake/budget/spend";
import type { Home } from "../../store/settings/home";
import { startOfDay } from "../../text/days";
import { excerpt } from "../../text/excerpt";
import { quote } from "../../text/quote";
import { limitText } from "../budget/wording";
import { sessionId } from "../usage/past";
import { Pricer } from "../usage/pricing";
import { ledgerSince, measuredSessions } from "../usage/usage";
import { listed } from "../../text/counted";
import { t } from "../../text/l10n";
import { withCommas } from "../../text/punctuation";

const RECENT_DAYS = 7;

/** As in "300 calls a turn, $20.00 a day". Empty if none is set. */
export function budgetSummary({ config }: Home): string {
  return withCommas(config.limits.toReversed().map(limitText));
}

function estimateText(model: string | undefined): string {
  const price = t("${input} for a million tokens of input and ${output} for output", {
    input: DEFAULT_RATES.input,
    output: DEFAULT_RATES.output,
  });
  if (!model) return t("An agent does not name its model, so it is counted at {price}.", { price });
  const name = quote(excerpt(model, 80));
  const like = new Pricer({}).ratesOf(model, Date.now())?.like;
  return like
    ? t("The model {name} has no known price, so it is counted at that of {like}.", { name, like: quote(like) })
    : t("The model {name} has no known price, so it is counted at {price}.", { name, price });
}

/** The limits that cannot be measured for some agent or model. */
export function budgetFindings(home: Home): Diagnosis[] {
  const isLimited = (unit: Unit): boolean => SCOPES.some((scope) => home.config.budget[scope]?.[unit] !== undefined);
  const names = { tokens: t("tokens"), dollars: t("dollars") };
  const units = listed(
    (["tokens", "dollars"] as const).filter(isLimited).map((unit) => names[unit]),
    "disjunction",
  );
  if (!units) return [];
  const recent = ledgerSince(home, startOfDay(Date.now(), -RECENT_DAYS));
  const measured = measuredSessions(recent);
  const silent = new Set(
    recent.filter((line) => line.calls > 0 && !measured.has(sessionId(line))).map(({ agent }) => agent),
  );
  const reasons = new Map(
    [...silent].map((id) => [agentName(id), t("Some of its recent sessions reported no tokens.")]),
  );
  const connected = connectedAgents(home);
  for (const { title, usage } of AGENTS.filter((agent) => connected.includes(agent.id))) {
    const reason = usage ? usage.gap?.() : t("It reports no tokens.");
    if (reason) reasons.set(title, reason);
  }
  reasons.set(t("an agent that is only watched in a terminal"), t("A terminal shows no tokens."));
  const gaps = [...reasons].map(([who, reason]): Diagnosis => {
    const message = t("A limit in {units} cannot be measured for {who}. {reason}", { units, who, reason });
    return {
      severity: "note",
      message,
      remedy: t("Set a limit in calls or minutes as well. Those hold for every agent."),
    };
  });
  const used = isLimited("dollars") ? recent.flatMap(({ models }) => models ?? []) : [];
  const guessed = new Set(used.filter(({ estimated }) => estimated).map(({ model }) => model));
  const remedy = t('If that is wrong, add it to "prices" in {configFile}.', { configFile: home.configFile });
  const estimates = [...guessed].map((model): Diagnosis => ({
    severity: "note",
    message: estimateText(model),
    remedy,
  }));
  return [...estimates, ...gaps];
}
