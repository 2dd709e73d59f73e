import { markButtons, readSentAlert } from "../../store/presence/sent-alerts";
import type { Home } from "../../store/settings/home";
import { UserError } from "../../system/user-error";
import { redact } from "../../text/redact";
import { Overview } from "../status/overview";
import { closeStop, type Decision } from "../stops/control";
import { outcomeText } from "../stops/outcome-text";
import { pressIn, TITLE, typedAnswerIn } from "./phone-message";
import type { Incoming, Topic } from "./topic";

const TOO_LATE = "That stop has been dealt with already, so nothing was changed.";
const NOT_PROTECTED = "Your answer was not taken, because anyone can write to this topic. The buttons still work.";

/** The ids of the stops that wait for the user. A job's earlier stops are not among them. */
export function unansweredStops(home: Home): Set<string | undefined> {
  return new Set(new Overview(home).status().inbox.map(({ stop }) => stop));
}

/** Returns what to tell the user, or nothing if the message has had its one reply. */
function decide(home: Home, id: string, decision: Decision): string | undefined {
  if (readSentAlert(home, id)?.buttons?.state === "used") return undefined;
  let outcome = TOO_LATE;
  try {
    if (unansweredStops(home).has(id)) outcome = outcomeText(closeStop(home, id, decision), decision.how);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  // Only now, so that after a fault the reply is taken again.
  markButtons(home, id, "used");
  return outcome;
}

async function outcomeOf(
  home: Home,
  topic: Topic,
  reply: Incoming,
): Promise<[id: string, text?: string | undefined] | []> {
  const press = pressIn(reply.message);
  if (press)
    return readSentAlert(home, press.id)?.buttons?.secret === press.secret
      ? [press.id, decide(home, press.id, { how: press.how })]
      : [];
  // Our own messages have a title.
  const mayBeTyped = topic.hasToken && reply.topic === topic.name && !reply.title?.startsWith(TITLE);
  const typed = mayBeTyped ? typedAnswerIn(reply.message) : undefined;
  if (!typed || !readSentAlert(home, typed.id)?.buttons) return [];
  // A typed answer instructs an agent that has a shell, and a token in the settings does not show that the topic asks for it.
  if (!(await topic.isClosedToStrangers("write"))) return [typed.id, NOT_PROTECTED];
  return [typed.id, decide(home, typed.id, { how: "answer", text: typed.text })];
}

/** Acts on a message from the phone, if it is a reply to one of our alerts, and says quietly what came of it. */
export async function takeReply(home: Home, topic: Topic, reply: Incoming): Promise<void> {
  const [id = "", text] = await outcomeOf(home, topic, reply);
  if (text !== undefined) await topic.publish({ title: `${TITLE}: stop ${id}`, message: redact(text), priority: 2 });
}
