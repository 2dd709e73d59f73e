import { shownFacts } from "../../brake/rules";
import type { Alert, Button, News } from "../../store/presence/alert";
import { t } from "../../text/l10n";
import { placeName } from "../status/label";
import type { Topic } from "./topic";

// An alert as it looks on the phone, and the replies that come back.

export const TITLE = "Agent Brake";

/** How the phone can reply. */
export interface ReplyRoute {
  /** The topic to which the buttons post. */
  topic: string;
  headers: Record<string, string>;
  takesTyped: boolean;
}

/**
 * Buttons post to a topic of their own, which the phone does not show. A server that is closed to strangers leaves only
 * the user's topic, with their token in the button, and that is safe only if no stranger can read the message.
 */
export async function replyRouteOf(topic: Topic): Promise<ReplyRoute | undefined> {
  const apart = { topic: `${topic.name.slice(0, 56)}-buttons`, headers: {}, takesTyped: false };
  if (!topic.hasToken) return apart;
  const [takesTyped, isPrivate, ...apartIsClosed] = await Promise.all([
    topic.isClosedToStrangers("write"),
    topic.isClosedToStrangers("read"),
    topic.isClosedToStrangers("write", apart.topic),
    topic.isClosedToStrangers("read", apart.topic),
  ]);
  if (!apartIsClosed.includes(true)) return { ...apart, takesTyped };
  const headers = { ...topic.authorization, Title: TITLE, Priority: "min" };
  return isPrivate ? { topic: topic.name, headers, takesTyped } : undefined;
}

export function titleOf({ folder }: Alert): string {
  return folder === null ? TITLE : `${TITLE}: ${placeName(folder, 2)}`;
}

/** `isLast`: the server's quota has room for no more alerts after this one. */
export function bodyOf(alert: Alert, news: News, takesTyped: boolean, isLast: boolean): string {
  const { id, text } = alert;
  const { error } = news.kind === "stop" ? shownFacts(news.stop) : alert;
  return [
    text,
    ...(text.includes(error) ? [] : [t("The last error was: {error}", { error })]),
    ...(takesTyped ? [t("Or send a message here: {id} TEXT", { id })] : []),
    ...(isLast
      ? [t("There have been many alerts, so the next ones may be left out. brake status lists everything.")]
      : []),
  ].join("\n");
}

export function actionsOf(topic: Topic, route: ReplyRoute, buttons: Button[], id: string, secret: string): object[] {
  const common = { action: "http", url: `${topic.server}/${route.topic}`, method: "POST", clear: true };
  return buttons.map((how) => ({
    ...common,
    label: how === "halt" ? t("Stop Agent") : t("Continue"),
    headers: route.headers,
    body: `${how} ${id} ${secret}`,
  }));
}

export function pressIn(message: string): { how: Button; id: string; secret: string } | undefined {
  const [, how, id = "", secret = ""] = /^(continue|halt) (\w+) (\w+)$/.exec(message) ?? [];
  return how === undefined ? undefined : { how: how as Button, id, secret };
}

/** The id comes first, so that nothing else that is sent to the topic passes for an answer. */
export function typedAnswerIn(message: string): { id: string; text: string; remembers: boolean } | undefined {
  const [, id, typed = ""] =
    /^(?:(?:brake )?answer )?([\da-f]{8})(?::?\s+|：\s*|(?=\p{Script=Han}))(\S[^]*)$/iu.exec(message.trim()) ?? [];
  // A phone turns two hyphens into a dash.
  const text = typed.replace(/\s+(?:--|[—–])remember$/, "");
  return id === undefined ? undefined : { id: id.toLowerCase(), text, remembers: text !== typed };
}
