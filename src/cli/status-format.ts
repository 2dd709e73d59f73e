import type { Overrun } from "../brake/budget/limits";
import { costAside, costText } from "../features/status/cost";
import type { Status, StopStatus } from "../features/status/status";
import { gaugeLine, offerOf, offerText } from "../features/budget/wording";
import { describeStop } from "../brake/rules";
import { printable, excerpt } from "../text/excerpt";
import { quote } from "../text/quote";
import { besidesStops } from "../features/status/inbox";
import { jobState } from "../features/status/job-status";
import { circumstances, type InboxItem } from "../features/status/inbox-item";
import { momentText } from "../text/days";

function budgetJson(overrun: Overrun): object {
  const { scope, unit, value, project, spent } = overrun;
  const offer = offerOf(overrun);
  const allows = { continueTo: offer?.upTo ?? null, smallStepTo: offer?.step?.upTo ?? null };
  return { scope, unit, limit: value ?? null, project: project ?? null, spent, ...allows };
}

/** The plans have lines of their own. */
export function gaugeLines({ gauges }: Status): string[] {
  return gauges.filter(({ scope }) => scope !== "plan").map((gauge) => gaugeLine(gauge, gauge.session?.label));
}

export function statusJson({ actions, stops, inbox, sessions, plans = [], pausedUntil, fault }: Status): string {
  return JSON.stringify({
    actions: actions.map(({ name, count, level, error, tokens, session }) => ({
      name,
      count,
      level,
      error,
      tokens: tokens ?? null,
      session: session?.session ?? null,
    })),
    stops: stops.map(({ id, reason, action, error, count, tokens, session, budget }) => ({
      id,
      reason,
      action,
      error,
      count,
      tokens: tokens ?? null,
      budget: budget && budgetJson(budget),
      agent: session?.agent ?? null,
      session: session?.session ?? null,
    })),
    inbox: inbox.map(({ id, kind, text, at, folder, command }) => ({
      id,
      kind,
      text,
      at,
      folder: folder ?? null,
      command: `brake ${command}`,
    })),
    sessions: sessions.map(({ session, agent, label, pausedUntil: until }) => ({
      id: session,
      agent,
      label,
      pausedUntil: until ?? null,
    })),
    plans: plans.map((plan) => ({ ...plan, limit: plan.limit ?? null })),
    pausedUntil: pausedUntil ?? null,
    fault: fault?.message ?? null,
  });
}

export function stopLine(stop: StopStatus): string {
  const running = stop.job ? ` ${jobState(stop.job)}. Your answer reaches its next run.` : "";
  const small = offerOf(stop.budget)?.step ? ` For the small step: brake continue ${stop.id} --small` : "";
  const offer = offerOf(stop.budget) ? ` ${offerText(stop.budget)}${small}` : "";
  return `STOP ${stop.id} (${stop.reason})${stop.session ? `, ${stop.session.label}` : ""}: ${describeStop(stop)}${costAside(stop.tokens)}.${running}${offer} (${momentText(stop.at)})`;
}

function inboxLine(item: InboxItem): string {
  return printable(`INBOX ${item.id}: ${item.text} (${circumstances(item)}) Run: brake ${item.command}`);
}

export function statusLines(status: Status): string[] {
  const { actions, stops, sessions, pausedUntil, fault } = status;
  const time = (at: number): string => new Date(at).toLocaleTimeString();
  const lines = [
    ...(fault ? [`Error: ${fault.message}. ${fault.remedy ?? "Run brake doctor."}`] : []),
    ...(pausedUntil ? [`Paused until ${time(pausedUntil)}.`] : []),
    ...sessions.flatMap((s) => (s.pausedUntil ? [`Paused until ${time(s.pausedUntil)}: ${s.label}.`] : [])),
    ...stops.map(stopLine),
    ...besidesStops(status).map(inboxLine),
    ...sessions.flatMap(({ label, redFlags }) => redFlags.map((flag) => `${flag} (${label}).`)),
    ...actions.map(
      ({ name, count, level, tokens, session }) =>
        `${quote(excerpt(name))}: count ${count}${level > 0 ? `, L${level}` : ""}${session ? `, ${session.label}, ${costText(tokens)}` : ""}`,
    ),
  ];
  return lines.length > 0 ? lines : ["OK: no failing actions, and no open stops."];
}
