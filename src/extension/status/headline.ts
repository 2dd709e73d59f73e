import { gaugeText } from "../../brake/budget/limits";
import { percentText } from "../../brake/budget/plan";
import { closeness } from "../../features/stops/routing";
import type { SessionStatus, Status } from "../../features/status/status";
import { excerpt } from "../../text/excerpt";
import type { WindowInfo } from "../../store/presence/watchers";
import { t } from "../../text/l10n";

/** These are tags, which the manual explains, and so are the same in every language. */
export type State = "STOP" | "Paused" | "Error" | "L4" | "L3" | "L2" | "L1" | "OK" | "Off";

/** This window's sessions, and the named actions. Stops stay, since they show in every window. */
export function inWindow(status: Status, window: WindowInfo): Status {
  const belongs = (session: SessionStatus | undefined): boolean =>
    session?.cwd === undefined || window.folders.length === 0 || closeness(window, session.cwd) > 0;
  return {
    ...status,
    sessions: status.sessions.filter(belongs),
    actions: status.actions.filter((a) => belongs(a.session)),
    gauges: status.gauges.filter(({ session }) => belongs(session)),
  };
}

/** The first state that applies. `active` says whether an agent is connected or a terminal watched. */
export function headline(status: Status, active: boolean): { state: State; detail?: string | undefined } {
  const { stops, sessions, actions, pausedUntil, fault } = status;
  if (stops.length > 0) return { state: "STOP", detail: stops.length > 1 ? `×${stops.length}` : undefined };
  const top = actions.find(({ level, faded }) => level > 0 && !faded);
  // While any session is still watched, "Paused" would say that none is.
  const paused = sessions.filter((session) => session.pausedUntil).length;
  const allPaused = paused > 0 && paused === sessions.length;
  if (pausedUntil ?? (!top && allPaused)) return { state: "Paused" };
  if (fault) return { state: "Error" };
  if (top && top.level !== 0) {
    const action = excerpt(top.name, 20);
    return { state: `L${top.level}`, detail: top.blocked ? t("{action} (blocked)", { action }) : action };
  }
  if (paused > 0) return { state: "OK", detail: t("({count} paused)", { count: paused }) };
  return { state: active || sessions.length + actions.length + status.inbox.length > 0 ? "OK" : "Off" };
}

/** The fullest limit of those that are 80% used, as in "$4.00 of $5.00". */
export function nearestLimit({ gauges }: Status): string | undefined {
  const [gauge] = gauges
    .filter(({ state }) => state !== "fine")
    .sort((a, b) => b.spent / b.ceiling - a.spent / a.ceiling);
  if (!gauge) return undefined;
  return gauge.scope === "plan" ? t("{share} of the plan", { share: percentText(gauge.spent) }) : gaugeText(gauge);
}

/** The failing actions that no open stop already stands for. */
export function unstoppedActions({ actions, stops }: Status): Status["actions"] {
  return actions.filter(
    ({ name, session }) =>
      !stops.some((stop) => (stop.name ?? stop.action) === name && stop.session?.key === session?.key),
  );
}
