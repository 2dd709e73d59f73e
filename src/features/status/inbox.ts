import { approvals } from "../../agents";
import { blockOf, stopOf, type NamedAction } from "../../brake/named";
import { inboxId, removeItem, storedItems, type InboxItem } from "../../store/presence/inbox";
import type { Home } from "../../store/settings/home";
import { UserError } from "../../system/user-error";
import { counted } from "../../text/counted";
import { excerpt } from "../../text/excerpt";
import { quote } from "../../text/quote";
import { storedJobs } from "../../store/sessions/jobs";
import { jobItems } from "./job-status";
import type { Status } from "./status";

// Whatever needs the user: the stored items, and those that follow from the state of things.

function blockedActions(home: Home, named: NamedAction[]): InboxItem[] {
  return named.flatMap((action) => {
    if (!blockOf(action, home.config)) return [];
    const { name, count, at } = action;
    const stop = stopOf(action, home.config)?.id;
    const why = action.stoppedByUser ? "you stopped it" : `it has had ${counted(count, "failure")}`;
    const text = `The named action ${quote(excerpt(name, 80))} is blocked: ${why}.`;
    const decideWith = stop ? `answer ${stop} TEXT` : "reset NAME";
    return { id: stop ?? inboxId("named-action", name), kind: "named-action", at, text, name, stop, decideWith };
  });
}

function pendingWrites(home: Home): InboxItem[] {
  return approvals()
    .staged(home)
    .map(({ id, file, summary, createdAt }) => {
      const text = `A write to a skill or memory waits for your approval${summary ? `: ${excerpt(summary, 120)}` : ""}.`;
      return { id, kind: "approval", at: createdAt, text, file, decideWith: `pending show ${id}` };
    });
}

/** The newest first. */
export function inboxOf(home: Home, named: NamedAction[]): InboxItem[] {
  return [
    ...storedItems(home),
    ...blockedActions(home, named),
    ...pendingWrites(home),
    ...jobItems(storedJobs(home)),
  ].sort((a, b) => b.at - a.at);
}

/** The items that no open stop already stands for. */
export function besidesStops({ inbox, stops }: Status): InboxItem[] {
  return inbox.filter((item) => !stops.some(({ id }) => id === item.stop));
}

/** Takes one item out, or with no id all that need no decision. Returns how many went. */
export function dismiss(home: Home, status: Status, id?: string): number {
  const dismissible = besidesStops(status).filter(({ decideWith }) => decideWith === undefined);
  const chosen = dismissible.filter((item) => id === undefined || item.id === id || item.stop === id);
  if (id !== undefined && chosen.length === 0) {
    const item = status.inbox.find((other) => other.id === id);
    const isOpen = status.stops.some((stop) => stop.id === id);
    if (!item && !isOpen) throw new UserError(`nothing in the inbox has the id ${excerpt(id, 40)}`);
    const command = item?.decideWith ?? `answer ${item?.stop ?? id} TEXT`;
    throw new UserError(`${id} needs a decision, so it cannot be dismissed. Run: brake ${command}`);
  }
  for (const item of chosen) removeItem(home, item.id);
  return chosen.length;
}
