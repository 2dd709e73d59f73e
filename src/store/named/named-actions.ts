import { lstatSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../../text/fingerprint";
import { groupBy } from "../../text/group-by";
import type { NamedAction } from "../../brake/named";
import { counterFiles, counterFolders, writeForeignCount, type CounterFile } from "./counter-files";
import { modifiedAt, readText, removeFile, replaceFile } from "../../system/files";
import type { Home } from "../settings/home";
import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { withLock } from "../../system/disk/lock";
import { UserError } from "../../system/user-error";
import { FORMAT } from "../version";
import { t } from "../../text/l10n";

/** The field that marks a counter file as ours, and holds its format's version. */
const OURS = "agentBrake";

/** A user's own counter file holds only a count, so the rest of the action's state is kept in this file. */
function notesFile(home: Home, name: string): string {
  return join(home.state, "notes", `${fingerprint(name)}.json`);
}

function isOurs(counter: CounterFile): boolean {
  return counter.fields?.[OURS] !== undefined;
}

function actionFrom({ name, count, modified }: CounterFile, known: JsonObject = {}): NamedAction {
  return {
    name,
    count,
    since: asNumber(known.since) ?? 0,
    at: asNumber(known.at) ?? modified,
    error: asString(known.error),
    kind: known.kind === "auth" || known.kind === "gui" ? known.kind : undefined,
    closed: asNumber(known.closed) ?? 0,
    allowed: asNumber(known.allowed) ?? 0,
    stoppedByUser: known.halted === true,
    answer: asString(known.answer),
  };
}

function actionOf(home: Home, counter: CounterFile): NamedAction {
  if (isOurs(counter)) return actionFrom(counter, counter.fields);
  const notes = asObject(parseJson(readText(notesFile(home, counter.name))));
  if (notes?.modified === counter.modified && notes.count === counter.count) return actionFrom(counter, notes);
  // The user's script has changed the count since we wrote the notes, so the extra attempt is used up.
  return actionFrom(counter, { closed: notes?.closed, answer: notes?.answer });
}

function highestFirst(home: Home): CounterFile[] {
  return counterFiles(home).sort((a, b) => b.count - a.count);
}

export function namedActions(home: Home): NamedAction[] {
  const counters = highestFirst(home).filter(({ count }) => count > 0);
  const first = new Map(counters.toReversed().map((counter) => [counter.name, counter]));
  return [...first.values()].reverse().map((counter) => actionOf(home, counter));
}

/**
 * Picks the file for a new action. Only a plain name is used as it is, so that no name can escape the folder, or clash
 * on a disk that ignores case.
 */
function newFile(home: Home, name: string): string {
  const [folder] = counterFolders(home);
  const plain = /^[a-z0-9][a-z0-9_-]{0,63}$/.test(name) && !/^(?:con|prn|aux|nul|com\d|lpt\d)$/.test(name);
  for (let clashes = 0; ; clashes++) {
    const file = join(
      folder,
      plain && clashes === 0 ? `${name}.json` : `action-${fingerprint(`${clashes} ${name}`)}.json`,
    );
    if (!lstatSync(file, { throwIfNoEntry: false })) return file;
  }
}

function save(home: Home, counter: CounterFile | undefined, { stoppedByUser, ...rest }: NamedAction): void {
  const action = { ...rest, halted: stoppedByUser };
  if (!counter || isOurs(counter)) {
    const text = JSON.stringify({ ...counter?.fields, [OURS]: FORMAT, ...action });
    replaceFile(counter?.file ?? newFile(home, action.name), `${text}\n`);
    return;
  }
  if (action.count !== counter.count) writeForeignCount(counter, action.count);
  replaceFile(
    notesFile(home, action.name),
    JSON.stringify({ v: FORMAT, ...action, modified: modifiedAt(counter.file) }),
  );
}

/** The files of each name, the highest count first. */
function countersByName(home: Home): Map<string, CounterFile[]> {
  return groupBy(highestFirst(home), ({ name }) => name);
}

function changeable(counters: CounterFile[] = []): CounterFile[] {
  const newer = counters.find(({ fields }) => (asNumber(fields?.[OURS]) ?? 0) > FORMAT);
  if (newer)
    throw new UserError(t("{file} was written by a newer Agent Brake; upgrade to change it", { file: newer.file }));
  return counters;
}

function withNamedLock<T>(home: Home, work: () => T): T {
  return withLock(join(home.state, "locks", "named"), work);
}

function locked<T>(home: Home, name: string, work: (counters: CounterFile[]) => T): T {
  return withNamedLock(home, () => work(changeable(countersByName(home).get(name))));
}

/** Reads, changes and writes an action as one step. When `change` returns nothing, nothing is written. */
export function updateNamed<Result extends NamedAction | undefined>(
  home: Home,
  name: string,
  change: (action: NamedAction | undefined) => Result,
): Result {
  return locked(home, name, ([counter]) => {
    const changed = change(counter && actionOf(home, counter));
    if (changed) save(home, counter, changed);
    return changed;
  });
}

function remove(home: Home, counters: CounterFile[]): NamedAction | undefined {
  const [counter] = counters;
  if (!counter) return undefined;
  const action = actionOf(home, counter);
  for (const { file } of counters) removeFile(file);
  // Stop ids must stay unique across a reset, or a button of an old stop could close a new one.
  if (!isOurs(counter))
    replaceFile(notesFile(home, counter.name), JSON.stringify({ v: FORMAT, closed: action.closed + 1 }));
  return action;
}

/** Removes an action's count, and returns the action as it was before. */
export function removeNamed(home: Home, name: string): NamedAction | undefined {
  return locked(home, name, (counters) => remove(home, counters));
}

/** Removes every action that has a count, in one reading of the folders. `onRemoved` gets each as it was. */
export function removeAllNamed(home: Home, onRemoved: (action: NamedAction) => void): void {
  // With nothing to remove, the state need not be writable.
  if (namedActions(home).length === 0) return;
  withNamedLock(home, () => {
    for (const counters of countersByName(home).values()) {
      const removed = counters.some(({ count }) => count > 0) && remove(home, changeable(counters));
      if (removed) onRemoved(removed);
    }
  });
}
