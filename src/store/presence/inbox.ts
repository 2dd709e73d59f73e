import { join } from "node:path";
import { listFolder, modifiedAt, readText, removeFile, replaceFile } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { fingerprint } from "../../text/fingerprint";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

// The part of the inbox that is stored: a file for each thing that has happened, and that the user has yet to look at.

export type InboxKind =
  | "stop"
  | "parked-job"
  | "named-action"
  | "flagged-write"
  | "dangerous-write"
  | "approval"
  | "large-turn"
  | "no-price"
  | "project-settings";

export interface InboxItem {
  id: string;
  kind: InboxKind;
  at: number;
  /** What happened, for a person. What it quotes of an agent is an excerpt. */
  text: string;
  /** The stop that it is about. While that is open, the item waits for its answer. */
  stop?: string | undefined;
  /** The key of the session that it is about. */
  session?: string | undefined;
  /** The file or folder that it is about. */
  file?: string | undefined;
  /** The skill or the named action that it is about. */
  name?: string | undefined;
  /** For an item that needs a decision, and so cannot be dismissed: the arguments of the `brake` command that makes it. */
  decideWith?: string | undefined;
}

/** A new item. Posting the same `key` again does not add a second one. */
export type Post = Omit<InboxItem, "id" | "at"> & { key: string };

function folderOf(home: Home): string {
  return join(home.state, "inbox");
}

function fileOf(home: Home, id: string): string {
  return join(folderOf(home), `${id}.json`);
}

export function inboxId(kind: InboxKind, key: string): string {
  return fingerprint(`${kind} ${key}`).slice(0, 8);
}

/** Returns false if the item is in the inbox already. */
export function post(home: Home, { key, ...item }: Post): boolean {
  const file = fileOf(home, inboxId(item.kind, key));
  if (modifiedAt(file) !== undefined) return false;
  replaceFile(file, JSON.stringify({ v: FORMAT, at: Date.now(), ...item }));
  return true;
}

export function removeItem(home: Home, id: string): void {
  removeFile(fileOf(home, id));
}

/** Takes an item out because it no longer holds. */
export function withdraw(home: Home, kind: InboxKind, key: string): void {
  removeItem(home, inboxId(kind, key));
}

export function storedItems(home: Home): InboxItem[] {
  const ids = listFolder(folderOf(home)).flatMap((entry) => /^(\w+)\.json$/.exec(entry)?.[1] ?? []);
  return ids.flatMap((id) => {
    const content = readText(fileOf(home, id));
    if (content === undefined) return [];
    const stored = asObject(parseJson(content)) ?? {};
    return {
      id,
      kind: (asString(stored.kind) ?? "stop") as InboxKind,
      at: asNumber(stored.at) ?? 0,
      text: asString(stored.text) ?? `${fileOf(home, id)} is damaged, so this item cannot be shown.`,
      stop: asString(stored.stop),
      session: asString(stored.session),
      file: asString(stored.file),
      name: asString(stored.name),
      decideWith: asString(stored.decideWith),
    };
  });
}
