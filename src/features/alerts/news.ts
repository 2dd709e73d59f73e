import type { Origin } from "../../brake/entry";
import { describeStop } from "../../brake/rules";
import type { Alert, AlertedStop, News } from "../../store/presence/alert";
import type { Home } from "../../store/settings/home";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { offerText } from "../budget/wording";
import { KINDS } from "../status/inbox-kinds";
import { sessionLabel } from "../status/label";

// Puts the facts of an alert into words.

/** Without an origin, it is the stop of a named action. */
export function stopText(stop: AlertedStop, origin: Origin | undefined): string {
  const facts = { who: sessionLabel(origin), cause: describeStop(stop), id: stop.id };
  if (origin?.canHold === false) return t("{who} is looping, and cannot be held: {cause}.", facts);
  const stopped = origin ? t("{who} was stopped: {cause}.", facts) : t("An agent was stopped: {cause}.", facts);
  return stop.budget
    ? sentences(stopped, offerText(stop.budget), t("To go on: brake continue {id}", facts))
    : sentences(stopped, t("To answer: brake answer {id} TEXT", facts));
}

export function alertOf({ root }: Home, id: string, news: News): Alert {
  if (news.kind === "full-disk") {
    const text = t(
      "The disk of {root} is full. Until it has room, no agent is counted or stopped, and no budget holds.",
      { root },
    );
    return { id, reason: "fault", agent: news.agent, folder: null, action: "", error: news.error, text };
  }
  const place = { agent: news.origin?.agent ?? null, folder: news.origin?.cwd ?? null };
  if (news.kind === "dangerous-write") {
    const text = KINDS[news.kind].text(news);
    return { id, reason: "dangerous", ...place, action: news.file, error: news.found, text };
  }
  const { reason, action, error } = news.stop;
  return { id, reason, ...place, action, error, text: stopText(news.stop, news.origin), quiet: news.quiet };
}
