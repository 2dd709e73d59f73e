import { markButtons, readSentAlert } from "../../store/presence/sent-alerts";
import type { Home } from "../../store/settings/home";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";
import { redact } from "../../text/redact";
import { Overview } from "../status/overview";
import type { StopStatus } from "../status/status";
import { closeStop, type Decision } from "../stops/control";
import { outcomeText, rememberedText } from "../stops/outcome-text";
import { remember } from "../stops/remember";
import { inAlertLanguage } from "./language";
import { pressIn, TITLE, typedAnswerIn } from "./phone-message";
import type { Incoming, Topic } from "./topic";

/** What to tell the user. It is worded apart from acting, since only these words are in the user's language. */
type Receipt = () => string;

/** The ids of the stops that wait for the user. A job's earlier stops are not among them. */
export function unansweredStops(home: Home): Set<string | undefined> {
  return new Set(new Overview(home).status().inbox.map(({ stop }) => stop));
}

function remembering(home: Home, stop: StopStatus, answer: string): Receipt {
  try {
    const remedy = remember(home, stop, answer);
    return () => rememberedText(remedy, answer);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return () => error.message;
  }
}

/** Returns what to tell the user, or nothing if the message has had its one reply. */
function decide(home: Home, id: string, decision: Decision, remembers = false): Receipt | undefined {
  if (readSentAlert(home, id)?.buttons?.state === "used") return undefined;
  let outcome = (): string => t("That stop has been dealt with already, so nothing was changed.");
  try {
    if (unansweredStops(home).has(id)) {
      const stop = closeStop(home, id, decision);
      const remembered = remembers && decision.how === "answer" ? remembering(home, stop, decision.text) : undefined;
      outcome = () => [outcomeText(stop, decision.how), remembered?.()].filter(Boolean).join("\n");
    }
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
): Promise<[id: string, receipt?: Receipt | undefined] | []> {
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
  if (!(await topic.isClosedToStrangers("write")))
    return [
      typed.id,
      () => t("Your answer was not taken, because anyone can write to this topic. The buttons still work."),
    ];
  return [typed.id, decide(home, typed.id, { how: "answer", text: typed.text }, typed.remembers)];
}

/** Acts on a message from the phone, if it is a reply to one of our alerts, and says quietly what came of it. */
export async function takeReply(home: Home, topic: Topic, reply: Incoming): Promise<void> {
  const [id = "", receipt] = await outcomeOf(home, topic, reply);
  if (!receipt) return;
  const [subject, text] = inAlertLanguage(home, () => [t("stop {id}", { id }), receipt()] as const);
  await topic.publish({ title: `${TITLE}: ${subject}`, message: redact(text), priority: 2 });
}
