import * as vscode from "vscode";
import { agentName } from "../../agents/names";
import { isEstimate } from "../../brake/budget/spend";
import { spentText } from "../../features/usage/model";
import { grantKey, type Limit } from "../../brake/budget/limits";
import { planText } from "../../features/budget/plans";
import { gaugeLine, limitText } from "../../features/budget/wording";
import { counted } from "../../text/counted";
import type { Status } from "../../features/status/status";
import { describeStop } from "../../brake/rules";
import { excerpt } from "../../text/excerpt";
import type { Home } from "../../store/settings/home";
import { unstoppedActions, type State } from "./headline";
import { clockTime } from "../editor/text";
import { besidesStops } from "../../features/status/inbox";
import { costAside, knownCost } from "../../features/status/cost";

const MAX_LINES = 12;
const MAX_GAUGES = 5;

function linesOf(status: Status, home: Home): string[] {
  const { stops, actions, sessions, pausedUntil, fault } = status;
  return [
    ...(home.config.enabled ? [] : ['Switched off: "enabled" is false in the settings file']),
    ...(fault ? [fault.remedy ? `${fault.message}. ${fault.remedy}` : `Not working: ${fault.message}`] : []),
    ...(pausedUntil ? [`Paused until ${clockTime(pausedUntil)}`] : []),
    ...stops.map(
      (stop) =>
        `STOP · ${stop.session?.label ?? "Named action"}: ${describeStop(stop)}${costAside(stop.budget ? undefined : stop.tokens)}`,
    ),
    ...besidesStops(status).map(({ text }) => `Inbox · ${text}`),
    ...sessions.flatMap(({ label, redFlags }) => redFlags.map((flag) => `${flag} · ${label}`)),
    ...unstoppedActions(status).map(({ name, count, level, tokens, session, faded, blocked }) =>
      [
        blocked ? "BLOCKED" : level > 0 && `L${level}`,
        excerpt(name, 60),
        counted(count, "failure"),
        session?.label ?? "named action",
        knownCost(tokens),
        faded && "inactive",
      ]
        .filter(Boolean)
        .join(" · "),
    ),
    ...sessions.flatMap(({ label, pausedUntil: until, stoppedByUser, redFlags }) => {
      if (until) return [`${label}: paused until ${clockTime(until)}`];
      if (stoppedByUser) return [`${label}: stopped until your next message`];
      return redFlags.length > 0 || actions.some(({ session }) => session?.label === label)
        ? []
        : [`${label}: nothing failing`];
    }),
  ];
}

/** The limits that all sessions share come first, and then the fullest. The plans have lines of their own. */
function budgetLines({ gauges, plans = [] }: Status, { config }: Home): string[] {
  if (!config.enabled) return [];
  if (config.limits.length + gauges.length === 0) return ["No budget is set."];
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
  return unused.length > 0 ? [...used, `You have set ${unused.map(limitText).join(", ")}.`] : used;
}

function escaped(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

interface Watching {
  connected: string[];
  /** By name. */
  terminals: string[];
}

/** Untrusted Markdown, with all text escaped. */
export function tooltip(status: Status, home: Home, state: State, watching: Watching): vscode.MarkdownString {
  const { connected, terminals } = watching;
  const lines = [...linesOf(status, home), ...terminals.map((name) => `Watching the terminal ${excerpt(name, 40)}`)];
  const shown =
    lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `and ${lines.length - MAX_LINES} more`] : lines;
  const markdown = new vscode.MarkdownString("**Agent Brake**\n\n");
  // appendText would also turn each space into one that never wraps.
  for (const line of shown) markdown.appendMarkdown(`- ${escaped(line)}\n`);
  const { spent } = status.today ?? {};
  if (spent && spent.calls + spent.tokens > 0) {
    const today = spentText({ ...spent, allTokens: true, allDollars: spent.tokens > 0, estimated: isEstimate(spent) });
    markdown.appendMarkdown(`\nToday: ${today}.\n`);
  }
  for (const line of [...(status.plans ?? []).map(planText), ...budgetLines(status, home)])
    markdown.appendMarkdown(`\n${escaped(line)}\n`);
  const agents = connected.length > 0 ? `Connected: ${connected.map(agentName).join(", ")}.` : "No agent is connected.";
  const click = { Off: "connect one", Error: "run the doctor" }[state as string] ?? "see the actions";
  return markdown.appendMarkdown(`\n${agents} Click to ${home.config.enabled ? click : "open the settings"}.`);
}
