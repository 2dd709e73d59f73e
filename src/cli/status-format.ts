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
import { t } from "../text/l10n";
import { sentences, withAside, withCommas, withFullStop } from "../text/punctuation";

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
  const { id, reason, session, job, budget, tokens, at } = stop;
  const which = withCommas([withAside(id, reason), session?.label]);
  const text = sentences(
    t("STOP {which}: {why}.", { which, why: describeStop(stop) + costAside(tokens) }),
    job && t("{state}. Your answer reaches its next run.", { state: jobState(job) }),
    offerText(budget),
    offerOf(budget)?.step && t("For the small step: brake continue {id} --small", { id }),
  );
  return withAside(text, momentText(at));
}

function inboxLine(item: InboxItem): string {
  return printable(
    t("INBOX {id}: {text} ({circumstances}) Run: brake {command}", {
      id: item.id,
      text: item.text,
      circumstances: circumstances(item),
      command: item.command,
    }),
  );
}

function actionLine({ name, count, level, tokens, session }: Status["actions"][number]): string {
  return withCommas([
    t("{action}: count {count}", { action: quote(excerpt(name)), count }),
    level > 0 && `L${level}`,
    ...(session ? [session.label, costText(tokens)] : []),
  ]);
}

export function statusLines(status: Status): string[] {
  const { actions, stops, sessions, pausedUntil, fault } = status;
  const lines = [
    ...(fault
      ? [sentences(t("Error: {cause}.", { cause: fault.message }), fault.remedy ?? t("Run brake doctor."))]
      : []),
    ...(pausedUntil ? [t("Paused until {time}.", { time: momentText(pausedUntil) })] : []),
    ...sessions.flatMap((s) =>
      s.pausedUntil ? [t("Paused until {time}: {label}.", { time: momentText(s.pausedUntil), label: s.label })] : [],
    ),
    ...stops.map(stopLine),
    ...besidesStops(status).map(inboxLine),
    ...sessions.flatMap(({ label, redFlags }) => redFlags.map((flag) => withFullStop(withAside(flag, label)))),
    ...actions.map(actionLine),
  ];
  return lines.length > 0 ? lines : [t("OK: no failing actions, and no open stops.")];
}
