import { agentName } from "../../agents/names";
import { isEstimate } from "../../brake/budget/spend";
import { spentText } from "../../features/usage/model";
import { grantKey, type Limit } from "../../brake/budget/limits";
import { planText } from "../../features/budget/plans";
import { gaugeLine, limitText } from "../../features/budget/wording";
import { counted, listed } from "../../text/counted";
import type { Status, StopStatus } from "../../features/status/status";
import { describeStop } from "../../brake/rules";
import { excerpt } from "../../text/excerpt";
import type { Home } from "../../store/settings/home";
import { unstoppedActions, type State } from "./headline";
import { clockTime } from "../editor/text";
import { besidesStops } from "../../features/status/inbox";
import { costAside, knownCost } from "../../features/status/cost";
import { t } from "../../text/l10n";

const MAX_LINES = 12;
const MAX_GAUGES = 5;

function faultLine({ message, remedy }: NonNullable<Status["fault"]>): string {
  return remedy
    ? t("{problem}. {remedy}", { problem: message, remedy })
    : t("Not working: {problem}", { problem: message });
}

function stopLine(stop: StopStatus): string {
  const what = describeStop(stop) + costAside(stop.budget ? undefined : stop.tokens);
  return t("STOP · {session}: {what}", { session: stop.session?.label ?? t("Named action"), what });
}

function linesOf(status: Status, home: Home): string[] {
  const { stops, actions, sessions, pausedUntil, fault } = status;
  return [
    ...(home.config.enabled ? [] : [t('Switched off: "enabled" is false in the settings file')]),
    ...(fault ? [faultLine(fault)] : []),
    ...(pausedUntil ? [t("Paused until {time}", { time: clockTime(pausedUntil) })] : []),
    ...stops.map(stopLine),
    ...besidesStops(status).map(({ text }) => `${t("Inbox")} · ${text}`),
    ...sessions.flatMap(({ label, redFlags }) => redFlags.map((flag) => `${flag} · ${label}`)),
    ...unstoppedActions(status).map(({ name, count, level, tokens, session, faded, blocked }) =>
      [
        blocked ? t("BLOCKED") : level > 0 && `L${level}`,
        excerpt(name, 60),
        counted(count, "failure"),
        session?.label ?? t("named action"),
        knownCost(tokens),
        faded && t("inactive"),
      ]
        .filter(Boolean)
        .join(" · "),
    ),
    ...sessions.flatMap(({ key, label, pausedUntil: until, stoppedByUser, redFlags }) => {
      if (until) return [t("{session}: paused until {time}", { session: label, time: clockTime(until) })];
      if (stoppedByUser) return [t("{session}: stopped until your next message", { session: label })];
      const isListed = redFlags.length > 0 || [...stops, ...actions].some(({ session }) => session?.key === key);
      return isListed ? [] : [t("{session}: nothing failing", { session: label })];
    }),
  ];
}

/** The limits that all sessions share come first, and then the fullest. The plans have lines of their own. */
function budgetLines({ gauges, plans = [] }: Status, { config }: Home): string[] {
  if (!config.enabled) return [];
  if (config.limits.length + gauges.length === 0) return [t("No budget is set.")];
  const rank = ({ session, spent, ceiling }: Status["gauges"][number]): number =>
    session ? spent / ceiling : Number.MAX_VALUE;
  const used = gauges
    .filter(({ scope }) => scope !== "plan")
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MAX_GAUGES)
    .map((gauge) => gaugeLine(gauge, gauge.session?.label));
  const isShown = (limit: Limit): boolean =>
    gauges.some((gauge) => grantKey(gauge) === grantKey(limit)) || plans.some(({ window }) => window === limit.unit);
  const unused = config.limits.filter((limit) => !isShown(limit));
  return unused.length > 0 ? [...used, t("You have set {limits}.", { limits: listed(unused.map(limitText)) })] : used;
}

function todayLines({ today }: Status): string[] {
  const { spent } = today ?? {};
  if (!spent || spent.calls + spent.tokens === 0) return [];
  const known = { allTokens: true, allDollars: spent.tokens > 0, estimated: isEstimate(spent) };
  return [t("Today: {spent}.", { spent: spentText({ ...spent, ...known }) })];
}

/** VS Code's own `appendText` would also turn each space into one that never wraps. */
function escaped(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

interface Watching {
  connected: string[];
  /** By name. */
  terminals: string[];
}

function clickText(state: State, { config }: Home): string {
  if (!config.enabled) return t("Click to open the settings.");
  if (state === "Off") return t("Click to connect one.");
  return state === "Error" ? t("Click to run the doctor.") : t("Click to see the actions.");
}

/** Markdown, with all of an agent's text escaped. */
export function tooltip(status: Status, home: Home, state: State, { connected, terminals }: Watching): string {
  const watched = terminals.map((name) => t("Watching the terminal {name}", { name: excerpt(name, 40) }));
  const lines = [...linesOf(status, home), ...watched];
  const more = lines.length - MAX_LINES;
  const shown = more > 0 ? [...lines.slice(0, MAX_LINES), t("and {count} more", { count: more })] : lines;
  const agents =
    connected.length > 0
      ? t("Connected: {agents}.", { agents: connected.map(agentName).join(", ") })
      : t("No agent is connected.");
  const paragraphs = [
    ...todayLines(status),
    ...(status.plans ?? []).map(planText),
    ...budgetLines(status, home),
    `${agents} ${clickText(state, home)}`,
  ];
  const list = shown.map((line) => `- ${escaped(line)}`).join("\n");
  return ["**Agent Brake**", list, ...paragraphs.map(escaped)].join("\n\n");
}
