import { join } from "node:path";
import type { PlanWindow } from "../../brake/budget/plan";
import type { Origin, Stop } from "../../brake/entry";
import type { Evidence } from "../../learning/claims/claim";
import { listFolder, modifiedAt, readText, removeFile, replaceFile } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { fingerprint } from "../../text/fingerprint";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

// The part of the inbox that is stored: a file for each thing that has happened, and that the user has yet to look at.

/** The session that did something, with the opening words of its last prompt. */
export interface Doer {
  origin?: Origin | undefined;
  prompt?: string | undefined;
}

interface Write extends Doer {
  file: string;
  found: string;
  /** Finds its sentence in the file. The item goes when that does. */
  mark?: string | undefined;
}

/**
 * What is known of an item of each kind. `features/status/inbox-kinds.ts` puts it into words when it is shown.
 * Whatever comes from an agent is an excerpt.
 */
export interface InboxFacts {
  stop: Doer & { stop: Omit<Stop, "key">; state: "open" | "ended" };
  "parked-job": Doer & { stop: Stop; job: string };
  "failed-remedy": { project: string; error: string; remedy: string };
  "named-action": { name: string; count: number; stoppedByUser: boolean; stop?: string | undefined };
  "flagged-write": Write;
  "dangerous-write": Write;
  "refuted-lesson": Write & { evidence: Evidence };
  approval: { summary?: string | undefined };
  "large-turn": Doer & { calls: number; tokens: number };
  "vendor-limit": { agent: string; window?: PlanWindow | undefined; resetsAt: number };
  "plan-unmeasured": Doer & { canGive: boolean };
  "spend-unmeasured": Doer;
  "no-price": { model: string };
  "project-settings": { folder: string; problem?: string | undefined; hasAccepted?: boolean };
}

export type InboxKind = keyof InboxFacts;

/** What an item is about, so that the editor can offer to show it or act on it. */
export interface Links {
  /** The id of a stop. */
  stop?: string | undefined;
  /** The key of a session. */
  session?: string | undefined;
  /** The folder in which it happened. */
  folder?: string | undefined;
  file?: string | undefined;
  /** A skill or a named action. */
  name?: string | undefined;
}

/** An item of any kind, with the facts of that kind. */
export type Happening<Kind extends InboxKind = InboxKind> = {
  [K in Kind]: Links & { kind: K; facts: InboxFacts[K] };
}[Kind];

export interface StoredItem extends Links {
  id: string;
  kind: string;
  at: number;
  facts: object | undefined;
  /** Version 0.2 stored these finished words in place of the facts. */
  text: string | undefined;
}

function folderOf(home: Home): string {
  return join(home.state, "inbox");
}

export function itemFile(home: Home, id: string): string {
  return join(folderOf(home), `${id}.json`);
}

/** A stop or a remedy keeps its own id in the inbox. */
export function inboxId(kind: InboxKind, key: string): string {
  return kind === "stop" || kind === "failed-remedy" ? key : fingerprint(`${kind} ${key}`).slice(0, 8);
}

/** Adds an item, which is dated now unless `at` is given. Returns false if one with this kind and key is there already. */
export function post(home: Home, { key, ...item }: Happening & { key: string; at?: number }): boolean {
  const file = itemFile(home, inboxId(item.kind, key));
  if (modifiedAt(file) !== undefined) return false;
  replaceFile(file, JSON.stringify({ v: FORMAT, at: Date.now(), ...item }));
  return true;
}

export function removeItem(home: Home, id: string): void {
  removeFile(itemFile(home, id));
}

/** Takes an item out because it no longer holds. */
export function withdraw(home: Home, kind: InboxKind, key: string): void {
  removeItem(home, inboxId(kind, key));
}

export function storedItems(home: Home): StoredItem[] {
  const ids = listFolder(folderOf(home)).flatMap((entry) => /^(\w+)\.json$/.exec(entry)?.[1] ?? []);
  return ids.flatMap((id) => {
    const content = readText(itemFile(home, id));
    if (content === undefined) return [];
    const stored = asObject(parseJson(content)) ?? {};
    return {
      id,
      kind: asString(stored.kind) ?? "damaged",
      at: asNumber(stored.at) ?? modifiedAt(itemFile(home, id)) ?? 0,
      facts: asObject(stored.facts),
      text: asString(stored.text),
      stop: asString(stored.stop),
      session: asString(stored.session),
      folder: asString(stored.folder),
      file: asString(stored.file),
      name: asString(stored.name),
    };
  });
}

export function withdrawStop(home: Home, stop: string): void {
  for (const item of storedItems(home)) if (item.stop === stop) removeItem(home, item.id);
}
