import { AGENTS, findAgent } from "../../agents";
import { agentName } from "../../agents/names";
import { gaugesOf, type Overrun } from "../../brake/budget/limits";
import {
  percentText,
  windowName,
  WINDOWS,
  type PlanReading,
  type PlanWindow,
  type WindowUse,
} from "../../brake/budget/plan";
import type { Origin } from "../../brake/entry";
import { post } from "../../store/presence/inbox";
import { storedPlan, storeReading } from "../../store/sessions/plans";
import type { Home } from "../../store/settings/home";
import { momentText } from "../../text/days";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";

// Takes in what the agents say about their plans, and gives it out to be shown.

/** Agents are told to give a hook a day. */
export const LONGEST_HOLD_MS = 23 * 3_600_000;

/** Whether a stop is at a plan's limit whose window resets while a hook can still wait. */
export function resetsSoon(overrun: Overrun | undefined): boolean {
  return overrun?.scope === "plan" && Number(overrun.period) - Date.now() < LONGEST_HOLD_MS;
}

/** One window of one agent's plan. */
export interface PlanUse extends WindowUse {
  agent: string;
  window: PlanWindow;
  /** The user's own limit on it in percent, with what they have granted on top. */
  limit: number | undefined;
}

/** Stores a reading. If it shows that the vendor's own limit is reached, the user is told, once. */
export function takeReading(home: Home, { agent, session }: Origin, reading: PlanReading): void {
  // Where both windows are full, the week's is the one to wait for.
  const window = WINDOWS.findLast((name) => (reading.windows[name]?.used ?? 0) >= 100);
  const resetsAt = reading.refusedUntil ?? (window && reading.windows[window]?.resetsAt);
  const isNews = storeReading(home, agent, session, { ...reading, refusedUntil: resetsAt });
  if (!isNews || resetsAt === undefined) return;
  post(home, { kind: "vendor-limit", key: `${agent} ${resetsAt}`, at: reading.at, facts: { agent, window, resetsAt } });
}

/** Takes the reading at the end of a session's transcript. Returns whether there is one. */
export function readPlanOf(home: Home, origin: Origin): boolean {
  const reading = origin.transcript ? findAgent(origin.agent)?.plan?.inTranscript(origin.transcript) : undefined;
  if (reading) takeReading(home, origin, reading);
  return reading !== undefined;
}

/** Every window that is known and has not reset since. */
export function plansInUse(home: Home): PlanUse[] {
  return AGENTS.filter(({ plan }) => plan).flatMap(({ id: agent }) => {
    const plan = storedPlan(home, agent);
    return WINDOWS.flatMap((window) => {
      const use = plan?.windows[window];
      if (!use) return [];
      const own = home.config.limits.filter(({ unit, project }) => unit === window && project === undefined);
      const [gauge] = gaugesOf(own, () => ({ period: "", spent: {}, grants: use.grants }));
      return { agent, window, used: use.used, resetsAt: use.resetsAt, limit: gauge && Math.min(100, gauge.ceiling) };
    });
  });
}

export function planText({ agent, window, used, limit, resetsAt }: PlanUse): string {
  const use = t("{agent} has used {share} of its {window}, which resets on {reset}.", {
    agent: agentName(agent),
    share: percentText(used),
    window: windowName(window),
    reset: momentText(resetsAt),
  });
  return sentences(use, limit !== undefined && t("The limit is {limit}.", { limit: percentText(limit) }));
}
