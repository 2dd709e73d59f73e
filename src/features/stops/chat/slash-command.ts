import { findAgent } from "../../../agents";
import type { Origin } from "../../../brake/entry";
import { SETTINGS } from "../../../store/settings/config";
import type { Home } from "../../../store/settings/home";
import { UserError } from "../../../system/user-error";
import { t } from "../../../text/l10n";
import type { InboxItem } from "../../status/inbox-item";
import { Overview } from "../../status/overview";
import type { Status, StopStatus } from "../../status/status";
import { answerable } from "../answerable";
import { closeStop, pause, resume, type Decision } from "../control";
import {
  closedText,
  endedText,
  jobClosedText,
  pausedText,
  resumedText,
  statusText,
  usageText,
  type ChatStatus,
} from "./chat-text";

const VERBS = new Map<string, Decision["how"]>([
  ["answer", "answer"],
  ["continue", "continue"],
  ["stop", "halt"],
  ["halt", "halt"],
]);

/** Where `/brake` was typed: in a gateway's chat, or else at the agent with this process id. */
export interface ChatOrigin {
  agent: string;
  chat: string | undefined;
  pid: number | undefined;
}

export interface ChatReply {
  text: string;
  /** The session that can go on now, and what to say instead if the agent lets us start its turn. */
  session?: string | undefined;
  resumed?: string;
}

/** A chat is told of its own sessions and the jobs that report to it. A job that reports nowhere is the terminal's. */
function isOwn(origin: Origin | undefined, { agent, chat, pid }: ChatOrigin): boolean {
  if (origin?.agent !== agent || origin.chat !== chat) return false;
  return chat !== undefined || origin.process?.pid === pid || origin.job !== undefined;
}

/** One gateway may serve several people, so what comes from another conversation of such an agent is only counted. */
function isPrivate({ origin, session }: InboxItem, asker: ChatOrigin): boolean {
  const [agent = ""] = origin ? [origin.agent] : (session?.split(".") ?? []);
  return findAgent(agent)?.servesChats === true && !isOwn(origin, asker);
}

function ownStatus(home: Home, asker: ChatOrigin): ChatStatus {
  const status = new Overview(home).status();
  // A stop that has ended, or whose job the user has parked, is no longer open, but it is answered here like any other.
  const stops = status.inbox.flatMap(({ stop, origin }) => {
    if (stop === undefined || !isOwn(origin, asker)) return [];
    return status.stops.find(({ id }) => id === stop) ?? answerable(home, stop) ?? [];
  });
  const others = status.inbox.filter((item) => !stops.some(({ id }) => id === item.stop));
  const inbox = others.filter((item) => !isPrivate(item, asker));
  return {
    ...status,
    sessions: status.sessions.filter((session) => isOwn(session, asker)),
    actions: status.actions.filter(({ session }) => isOwn(session, asker)),
    stops: stops.reverse(),
    // A note that has proved wrong is listed apart, with the way to fix it.
    inbox: inbox.filter(({ kind }) => kind !== "refuted-lesson"),
    elsewhere: others.length - inbox.length,
  };
}

/** A chat pauses its own sessions and no others. */
function pauseOwn(home: Home, { sessions }: Status, typed: string): ChatReply {
  const minutes = typed === "" ? home.config.pauseMinutes : Number(typed);
  const { minimum, maximum } = SETTINGS.pauseMinutes;
  if (!(minutes >= minimum && minutes <= maximum))
    return {
      text: t("Give the minutes as a number from {minimum} to {maximum}, as in `/brake pause 30`.", {
        minimum,
        maximum,
      }),
    };
  if (sessions.length === 0) return { text: t("No agent is at work here, so there is nothing to pause.") };
  for (const { key } of sessions) pause(home, minutes, key);
  return { text: pausedText(minutes) };
}

function resumeOwn(home: Home, { sessions, pausedUntil }: Status): ChatReply {
  for (const { key } of sessions) resume(home, key);
  return { text: resumedText(pausedUntil !== undefined) };
}

function decide(home: Home, stop: StopStatus, decision: Decision): ChatReply {
  try {
    closeStop(home, stop.id, decision);
  } catch (error) {
    if (error instanceof UserError) return { text: t("That stop has just been closed somewhere else.") };
    throw error;
  }
  if (stop.job) return { text: jobClosedText(decision.how) };
  if (stop.ended) return { text: endedText(decision.how) };
  const [text, resumed] = [closedText(decision.how, stop.turnEnded), closedText(decision.how, false)];
  return { text, resumed, session: decision.how === "halt" ? undefined : stop.session?.session };
}

/** `words` is what follows `/brake`: a verb, a stop's id if there are several, and for an answer its text. */
export function runSlashCommand(home: Home, asker: ChatOrigin, words: string): ChatReply {
  const [, typed = "", rest = ""] = /^\s*(\S*)\s*([^]*)$/.exec(words) ?? [];
  const verb = typed.toLowerCase() || "status";
  const status = ownStatus(home, asker);
  if (verb === "status") return { text: statusText(status, home.config.enabled) };
  if (verb === "pause") return pauseOwn(home, status, rest.trim());
  if (verb === "resume") return resumeOwn(home, status);
  const how = VERBS.get(verb);
  if (!how) return { text: usageText() };

  const { stops } = status;
  if (stops.length === 0) return { text: t("Nothing is stopped here.") };
  const [, id, afterId = ""] = /^([\da-f]{8})(?:\s+([^]*))?$/.exec(rest.trim()) ?? [];
  // Without an id, the one stop that is open is meant, whatever has ended before it.
  const open = stops.filter(({ ended }) => !ended);
  const likely = open.length > 0 ? open : stops;
  const stop = id === undefined && likely.length === 1 ? likely[0] : stops.find((one) => one.id === id);
  if (!stop) {
    const problem = id === undefined ? t("Say which stop you mean.") : t("No stop here has the id {id}.", { id });
    return { text: `${problem}\n\n${statusText(status, home.config.enabled)}` };
  }
  const text = id === undefined ? rest.trim() : afterId;
  if (how === "answer")
    return text ? decide(home, stop, { how, text }) : { text: t("Add what the agent should do: `/brake answer TEXT`") };
  if (how === "continue" && text.toLowerCase() === "small") return decide(home, stop, { how, small: true });
  // Words that were meant for the agent would be lost.
  return text ? { text: usageText() } : decide(home, stop, { how });
}
