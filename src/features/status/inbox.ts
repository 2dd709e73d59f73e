import { approvals } from "../../agents";
import { atOwnPrice } from "../../brake/budget/prices";
import { blockOf, stopOf, type NamedAction } from "../../brake/named";
import { inboxId, removeItem, storedItems, type InboxFacts, type StoredItem } from "../../store/presence/inbox";
import { storedJobs, type Job } from "../../store/sessions/jobs";
import type { Home } from "../../store/settings/home";
import { modifiedAt, readText } from "../../system/files";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";
import { t } from "../../text/l10n";
import { markedSpan } from "../../text/mark";
import { tokensSpent } from "./cost";
import { derivedItem, storedItem, type InboxItem } from "./inbox-item";
import type { Status, StopStatus } from "./status";

// Whatever needs the user: the stored items, and those that follow from the state of things.

function blockedActions(home: Home, named: NamedAction[]): InboxItem[] {
  return named
    .filter((action) => blockOf(action, home.config))
    .map((action) => {
      const { name, count, at } = action;
      const stop = stopOf(action, home.config)?.id;
      const facts = { name, count, stop, stoppedByUser: action.stoppedByUser === true };
      return derivedItem(stop ?? inboxId("named-action", name), at, { kind: "named-action", facts, name, stop });
    });
}

function pendingWrites(home: Home): InboxItem[] {
  return approvals()
    .staged(home)
    .map(({ id, file, summary, createdAt }) =>
      derivedItem(id, createdAt, { kind: "approval", facts: { summary }, file }),
    );
}

function parkedJob(home: Home, { name, stop, origin }: Job): InboxItem {
  const links = { stop: stop.id, folder: origin.cwd };
  const item = derivedItem(stop.id, stop.at, { kind: "parked-job", facts: { job: name, stop, origin }, ...links });
  return { ...item, tokens: tokensSpent(home, origin, stop) };
}

function openStop(stop: StopStatus): InboxItem {
  const { id, at, session, tokens } = stop;
  const facts = { stop, origin: session, prompt: session?.prompt, state: "open" } as const;
  const links = { stop: id, session: session?.key, folder: session?.cwd };
  return { ...derivedItem(id, at, { kind: "stop", facts, ...links }), title: t("Open stop"), tokens };
}

function shown(home: Home, stored: StoredItem): InboxItem {
  const { stop, origin } = (stored.facts ?? {}) as Partial<InboxFacts["stop"]>;
  return { ...storedItem(home, stored), tokens: stop && tokensSpent(home, origin, stop) };
}

/** A hook announces a write before it is made. */
const WRITING_MS = 60_000;

/** An item about a sentence in a file goes when that sentence does, and one about an estimate when the model has a price. */
function stillHolds(home: Home, { kind, file, facts, at }: StoredItem): boolean {
  const { model } = (facts ?? {}) as Partial<InboxFacts["no-price"]>;
  if (kind === "no-price") return !atOwnPrice({ model, input: 0, output: 0 }, home.config.prices);
  const { mark, origin } = (facts ?? {}) as Partial<InboxFacts["flagged-write"]>;
  if (file === undefined || !mark) return true;
  try {
    if (origin && Date.now() - at < WRITING_MS && (modifiedAt(file) ?? 0) < at) return true;
    return markedSpan(readText(file) ?? "", mark) !== undefined;
  } catch {
    // A file that cannot be read may still hold it.
    return true;
  }
}

/** The newest first. Each thing has one row. */
export function inboxOf(home: Home, named: NamedAction[], stops: StopStatus[]): InboxItem[] {
  const parked = storedJobs(home).filter((job) => job.parked);
  const isSeenByHook = ({ name = "" }: InboxItem): boolean =>
    stops.some((stop) => stop.session && stop.name === excerpt(name));
  const blocked = blockedActions(home, named).filter((item) => !isSeenByHook(item));
  const standing = [...blocked, ...parked.map((job) => parkedJob(home, job))];
  return [
    ...stops.filter((stop) => !standing.some(({ id }) => id === stop.id)).map(openStop),
    ...standing,
    ...storedItems(home)
      .filter((stored) => stillHolds(home, stored))
      .map((stored) => shown(home, stored)),
    ...pendingWrites(home),
  ].sort((a, b) => b.at - a.at);
}

/** The inbox without its open stops, for a place that lists those apart. */
export function besidesStops({ inbox, stops }: Status): InboxItem[] {
  return inbox.filter((item) => !stops.some(({ id }) => id === item.stop));
}

/** Takes one item out, or with no id all that need no decision. Returns how many went. */
export function dismiss(home: Home, { inbox }: Status, id?: string): number {
  const meant = inbox.filter((item) => id === undefined || item.id === id || item.stop === id);
  const chosen = meant.filter(({ dismissible }) => dismissible);
  if (id !== undefined && chosen.length === 0) {
    if (!meant[0]) throw new UserError(t("nothing in the inbox has the id {id}", { id: excerpt(id, 40) }));
    const { command } = meant[0];
    throw new UserError(t("{id} needs a decision, so it cannot be dismissed. Run: brake {command}", { id, command }));
  }
  for (const item of chosen) removeItem(home, item.id);
  return chosen.length;
}
