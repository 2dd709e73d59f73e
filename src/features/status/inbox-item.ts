import type { Origin } from "../../brake/entry";
import {
  itemFile,
  type Doer,
  type Happening,
  type InboxKind,
  type Links,
  type StoredItem,
} from "../../store/presence/inbox";
import type { Home } from "../../store/settings/home";
import { momentText } from "../../text/days";
import { t } from "../../text/l10n";
import { withCommas } from "../../text/punctuation";
import { knownCost } from "./cost";
import { KINDS, type Wording } from "./inbox-kinds";
import { placeName } from "./label";

/** An item as it is shown. */
export interface InboxItem extends Links {
  /** The same in the alert, and for `brake explain`, `answer` and `dismiss`. */
  id: string;
  kind: string;
  at: number;
  title: string;
  icon: string;
  text: string;
  /** The arguments of the `brake` command that deals with it. */
  command: string;
  /** Only what is stored can be dismissed. The rest follows from the state of things, and needs a decision. */
  dismissible: boolean;
  /** What its stop's loop has cost, where that is known. */
  tokens?: number | undefined;
  /** The session that it comes from, if it comes from one. */
  origin?: Origin | undefined;
}

/** An item that follows from the state of things. */
export function derivedItem(id: string, at: number, { kind, facts, ...links }: Happening): InboxItem {
  const wording: Wording<object> = KINDS[kind];
  const command = wording.command?.(facts, id) ?? "status";
  return {
    ...links,
    origin: (facts as Doer).origin,
    id,
    kind,
    at,
    title: wording.title(),
    icon: wording.icon,
    text: wording.text(facts),
    command,
    dismissible: false,
  };
}

/** Whatever the file holds, the user gets a row that they can dismiss. */
export function storedItem(home: Home, { facts, text, ...stored }: StoredItem): InboxItem {
  const wording: Wording<object> | undefined = Object.hasOwn(KINDS, stored.kind)
    ? KINDS[stored.kind as InboxKind]
    : undefined;
  const unworded = {
    ...stored,
    origin: (facts as Doer | undefined)?.origin,
    title: wording?.title() ?? t("Note"),
    icon: wording?.icon ?? "info",
    text:
      text ??
      t("{file} is damaged or from another version, so this item cannot be shown.", {
        file: itemFile(home, stored.id),
      }),
    command: stored.stop === undefined ? `dismiss ${stored.id}` : `answer ${stored.stop} TEXT`,
    dismissible: true,
  };
  if (!wording || !facts) return unworded;
  try {
    return { ...unworded, text: wording.text(facts), command: wording.command?.(facts, stored.id) ?? unworded.command };
  } catch {
    // The facts are not what this kind needs, and the row says so.
    return unworded;
  }
}

/** Where and when it happened and what it cost, as in "shop/api, Mar 2, 03:14, 4,000 tokens". */
export function circumstances({ folder, at, tokens }: Pick<InboxItem, "folder" | "at" | "tokens">): string {
  return withCommas([folder && placeName(folder, 2), momentText(at), knownCost(tokens)]);
}

export function holdsLesson({ kind }: InboxItem): boolean {
  return kind === "refuted-lesson" || kind === "flagged-write";
}
