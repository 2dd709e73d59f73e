import { storedJobs } from "../../../store/sessions/jobs";
import type { Home } from "../../../store/settings/home";
import { UserError } from "../../../system/user-error";
import { Overview } from "../../status/overview";
import { jobStop, type SessionStatus, type Status, type StopStatus } from "../../status/status";
import { closeStop, type Decision } from "../control";
import { closedText, jobClosedText, statusText, USAGE } from "./chat-text";

const VERBS = new Map<string, Decision["how"]>([
  ["answer", "answer"],
  ["continue", "continue"],
  ["stop", "halt"],
  ["halt", "halt"],
]);

/** Where `/brake` was typed: in a gateway's chat, or else at the Hermes with this process id. */
export interface ChatOrigin {
  chat: string | undefined;
  pid: number | undefined;
}

export interface ChatReply {
  text: string;
  /** The session that can go on now, and what to say instead if Hermes lets us start its turn. */
  session?: string | undefined;
  resumed?: string;
}

/** A chat is told of its own sessions and the jobs that report to it. A job that reports nowhere is the terminal's. */
function isOwn(session: SessionStatus | undefined, { chat, pid }: ChatOrigin): boolean {
  if (session?.agent !== "hermes" || session.chat !== chat) return false;
  return chat !== undefined || session.process?.pid === pid || session.job !== undefined;
}

function ownStatus(home: Home, asker: ChatOrigin): Status {
  const status = new Overview(home).status();
  // A job that the user has parked needs no decision, but this is where they would let it run again.
  const parked = storedJobs(home).filter(({ open, parked }) => parked && !open);
  const stops = [...status.stops, ...parked.map((job) => jobStop(home, job))];
  return {
    ...status,
    sessions: status.sessions.filter((session) => isOwn(session, asker)),
    actions: status.actions.filter(({ session }) => isOwn(session, asker)),
    stops: stops.filter(({ session }) => isOwn(session, asker)),
  };
}

function decide(home: Home, stop: StopStatus, decision: Decision): ChatReply {
  try {
    closeStop(home, stop.id, decision);
  } catch (error) {
    if (error instanceof UserError) return { text: "That stop has just been closed somewhere else." };
    throw error;
  }
  if (stop.job) return { text: jobClosedText(decision.how) };
  const [text, resumed] = [closedText(decision.how, stop.turnEnded), closedText(decision.how, false)];
  return { text, resumed, session: decision.how === "halt" ? undefined : stop.session?.session };
}

/** `words` is what follows `/brake`: a verb, a stop's id if there are several, and for an answer its text. */
export function runSlashCommand(home: Home, asker: ChatOrigin, words: string): ChatReply {
  const [, typed = "", rest = ""] = /^\s*(\S*)\s*([^]*)$/.exec(words) ?? [];
  const verb = typed.toLowerCase() || "status";
  const status = ownStatus(home, asker);
  if (verb === "status") return { text: statusText(status, home.config.enabled) };
  const how = VERBS.get(verb);
  if (!how) return { text: USAGE };

  const { stops } = status;
  if (stops.length === 0) return { text: "Nothing is stopped here." };
  const [, id, afterId = ""] = /^([\da-f]{8})(?:\s+([^]*))?$/.exec(rest.trim()) ?? [];
  const stop = id === undefined && stops.length === 1 ? stops[0] : stops.find((open) => open.id === id);
  if (!stop) {
    const problem = id === undefined ? "Say which stop you mean" : `No stop here has the id ${id}`;
    return { text: `${problem}.\n\n${statusText(status, home.config.enabled)}` };
  }
  const text = id === undefined ? rest.trim() : afterId;
  if (how === "answer")
    return text ? decide(home, stop, { how, text }) : { text: "Add what the agent should do: `/brake answer TEXT`" };
  if (how === "continue" && text.toLowerCase() === "small") return decide(home, stop, { how, small: true });
  // Words that were meant for the agent would be lost.
  return text ? { text: USAGE } : decide(home, stop, { how });
}
