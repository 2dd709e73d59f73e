import { findAgent } from "../../agents";
import type { Happening } from "../../agents/adapter";
import type { Origin } from "../../brake/entry";
import { logFault } from "../../store/presence/faults";
import { post } from "../../store/presence/inbox";
import { claimShowing } from "../../store/presence/notices";
import type { Log } from "../../store/sessions/log";
import { storedPlan } from "../../store/sessions/plans";
import type { Home } from "../../store/settings/home";
import { messageOf } from "../../system/files";
import { localDay } from "../../text/days";
import { readPlanOf } from "../budget/plans";

/** Another session's reading counts as a measure of this one's work for so long. */
const FRESH_MS = 15 * 60_000;
/** The first figures come a moment after the first response. */
const FIRST_FIGURES_MS = 60_000;

/** An agent that could give figures is mentioned once a day. One that never can is mentioned once. */
function mentionUnmeasured(home: Home, log: Log, origin: Origin, canGive: boolean): void {
  const { agent, cwd } = origin;
  if (!claimShowing(home, `plan-${agent}-${canGive ? localDay(log.now) : "never"}`, 0, "")) return;
  post(home, { kind: "plan-unmeasured", key: agent, facts: { origin, canGive }, session: log.key, folder: cwd });
}

function hasPlanLimit({ config }: Log): boolean {
  return config.limits.some(({ scope }) => scope === "plan");
}

/** Takes the session's latest figures from its transcript. Returns whether it gives any, there or otherwise. */
function readFigures(home: Home, origin: Origin): boolean {
  return readPlanOf(home, origin) || storedPlan(home, origin.agent)?.session === origin.session;
}

/** The session has worked under a limit on the plan, and neither it nor another has lately said how much is used. */
export function isPlanUnmeasured(log: Log): boolean {
  const { home } = log;
  const { origin, spend } = log.session;
  if (!home || !origin || !hasPlanLimit(log) || spend.session.calls === 0 || readFigures(home, origin)) return false;
  const windows = spend.onPlan ? Object.values(storedPlan(home, origin.agent)?.windows ?? {}) : [];
  return !windows.some(({ at }) => log.now - at < FRESH_MS);
}

function follow(home: Home, log: Log, origin: Origin, event: Happening): void {
  const { spend } = log.session;
  const source = findAgent(origin.agent)?.plan;
  const givesFigures = source !== undefined && readFigures(home, origin);
  if (!hasPlanLimit(log)) return;
  if (!spend.onPlan && (givesFigures || source?.drawsOnPlan?.(home.env))) log.append([{ type: "spend", onPlan: true }]);
  if (givesFigures) return;

  const isOver = event.type === "turn-end" || event.type === "end";
  const hasGoneOn = spend.turn.calls > 1 && log.now - spend.turnBegan > FIRST_FIGURES_MS;
  if ((isOver || hasGoneOn) && isPlanUnmeasured(log)) mentionUnmeasured(home, log, origin, source !== undefined);
}

/** Notes the plan's latest figures, and whether this session draws on the plan. A fault here switches nothing else off. */
export function followPlan(log: Log, event: Happening): void {
  const { home, session } = log;
  if (!home || !session.origin) return;
  try {
    follow(home, log, session.origin, event);
  } catch (error) {
    logFault(home.root, `reading the plan's figures for ${log.key}: ${messageOf(error)}`);
  }
}
