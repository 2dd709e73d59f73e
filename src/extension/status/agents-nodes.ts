import { counted } from "../../text/counted";
import type { ActionStatus, SessionStatus, Status, StopStatus } from "../../features/status/status";
import { describeStop, shownFacts } from "../../brake/rules";
import { ageText, shortNumber } from "../../text/figures";
import { quote } from "../../text/quote";
import { sessionLabel } from "../../features/status/label";
import type { Subject } from "../../features/history/timeline/model";
import { excerpt } from "../../text/excerpt";
import { clockTime } from "../editor/text";
import { offerText } from "../../features/budget/wording";
import { knownCost } from "../../features/status/cost";
import { t } from "../../text/l10n";

export type Look = "stop" | "high" | "warning" | "failing" | "flag" | "paused" | "working" | "idle";

/** A row of the Agents view: a session, one of its failing actions, or a named action. */
export interface AgentNode {
  id: string;
  label: string;
  description: string;
  /** In full sentences, for the tooltip and for screen readers. */
  details: string[];
  look: Look;
  subject: Subject;
  session?: SessionStatus | undefined;
  stop?: StopStatus | undefined;
  /** What Reset clears: one action, or else all of the session. Absent where there is nothing to clear. */
  reset?: { action?: string } | undefined;
  children: AgentNode[];
}

/** Short enough to leave the figures in sight in a side bar of the usual width. */
const LABEL_LENGTH = 22;
const SESSION_LABEL_LENGTH = 60;
const URGENT: Look[] = ["warning", "high", "stop"];

export function subjectOf(session: SessionStatus | undefined, name: string): Subject {
  return session ? { kind: "session", key: session.key } : { kind: "named", key: excerpt(name) };
}

function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

function actionNode(action: ActionStatus, stop: StopStatus | undefined, now: number): AgentNode {
  const { name, count, level, error, tokens, since, session, faded, blocked } = action;
  const rung = level > 0 && `L${level}`;
  const age = ageText(now - since);
  const facts = { action: excerpt(name), failures: counted(count, "failure"), error };
  const failed = error ? t("{action}: {failures}, the last with “{error}”.", facts) : t("{action}: {failures}.", facts);
  return {
    id: JSON.stringify([session?.key, name]),
    label: excerpt(name, LABEL_LENGTH),
    description: joined(
      // A session's own row says STOP, and room is short.
      `${(stop && !session ? "STOP" : blocked ? t("BLOCKED") : rung) || ""} ${count}×`.trim(),
      !session && t("named"),
      age,
      tokens !== undefined && t("{count} tok", { count: shortNumber(tokens) }),
    ),
    details: [
      stop ? t("Stopped: {what}.", { what: describeStop(stop) }) : failed,
      joined(
        !session && t("Named action"),
        rung,
        t("since {time} ({age})", { time: clockTime(since), age }),
        knownCost(tokens),
      ),
    ],
    look: (stop ?? blocked) ? "stop" : faded || level === 0 ? "failing" : level === 4 ? "high" : "warning",
    subject: subjectOf(session, name),
    session,
    stop,
    reset: { action: name },
    children: [],
  };
}

/** A budget's stop is about an amount, and not about a call that was repeated. */
function budgetNode(stop: StopStatus, node: AgentNode): AgentNode {
  const { action, error } = shownFacts(stop);
  return {
    ...node,
    label: action,
    description: error,
    details: [t("Stopped: {what}.", { what: describeStop(stop) }), offerText(stop.budget)],
  };
}

function stateOf({ pausedUntil, stoppedByUser, redFlags, phase }: SessionStatus): [string, Look] {
  if (pausedUntil) return [t("paused until {time}", { time: clockTime(pausedUntil) }), "paused"];
  if (stoppedByUser) return [t("stopped by you"), "paused"];
  if (redFlags.length > 0) return [t("red flag"), "flag"];
  return phase === "working" ? [t("working"), "working"] : [t("idle"), "idle"];
}

/** A row's label and the rest of its name. Among several of one agent in one folder, what tells them apart leads. */
function namesOf(session: SessionStatus, all: SessionStatus[]): [string, string | undefined] {
  const [place, prompt] = [sessionLabel(session), session.prompt && quote(session.prompt)];
  const alike = all.filter((other) => other !== session && sessionLabel(other) === place);
  if (alike.length === 0) return [place, prompt];
  const isUnique = prompt && alike.every((other) => other.prompt !== session.prompt);
  const id = `…${excerpt(session.session.slice(-6))}`;
  return [isUnique ? prompt : [id, prompt].filter(Boolean).join(" "), place];
}

function sessionNode(session: SessionStatus, { actions, stops, sessions }: Status, now: number): AgentNode {
  const stop = stops.find((open) => open.session?.key === session.key);
  const own = actions.filter((action) => action.session?.key === session.key);
  const stopped = own.find(({ name }) => name === (stop?.name ?? stop?.action));
  // A cycle, or a call that the gate stopped, has no failing action to stand for it.
  const stopRow = stop && (stopped ?? { ...stop, name: stop.action, level: 0 as const, faded: false });
  const stopNode = stopRow && actionNode(stopRow, stop, now);
  const children = [
    ...(stopNode ? [stop.budget ? budgetNode(stop, stopNode) : stopNode] : []),
    ...own.filter((action) => action !== stopped).map((action) => actionNode(action, undefined, now)),
  ].map((child, i, all) => ({
    ...child,
    id:
      child.id +
      all
        .slice(0, i)
        .filter(({ id }) => id === child.id)
        .length.toString(),
  }));
  const [top] = children;
  const level = own[0]?.level ?? 0;
  const [state, look]: [string, Look] =
    top && (stop ?? level > 0) ? [stop ? "STOP" : `L${level}`, top.look] : stateOf(session);
  const silence = now - session.heardAt;
  const description = joined(state, silence < 60_000 ? t("just now") : t("{age} ago", { age: ageText(silence) }));
  const [label, rest] = namesOf(session, sessions);
  return {
    id: session.key,
    label: excerpt(label, SESSION_LABEL_LENGTH),
    description: joined(description, rest),
    details: [session.label, description, ...session.redFlags, ...(session.cwd ? [excerpt(session.cwd)] : [])],
    look,
    subject: subjectOf(session, ""),
    session,
    stop,
    reset: (top ?? (session.stoppedByUser || session.redFlags.length > 0)) ? {} : undefined,
    children,
  };
}

/** What needs the user comes first. Otherwise rows keep their places, so that none moves under the pointer. */
export function nodesOf(status: Status, now: number): AgentNode[] {
  const sessions = status.sessions.map((session) => sessionNode(session, status, now));
  const stopOf = ({ name }: ActionStatus): StopStatus | undefined =>
    status.stops.find((stop) => !stop.session && stop.name === name);
  const named = status.actions.filter(({ session }) => !session).map((one) => actionNode(one, stopOf(one), now));
  const urgency = ({ look }: AgentNode): number => URGENT.indexOf(look);
  return [...sessions, ...named].sort((a, b) => urgency(b) - urgency(a));
}
