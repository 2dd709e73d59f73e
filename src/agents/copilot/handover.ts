import { join } from "node:path";
import { commandsOf } from "../../shell/commands";
import type { Home } from "../../store/settings/home";
import { listFolder, readText, removeFile, replaceFile } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { fingerprint } from "../../text/fingerprint";
import { notesFolder } from "./notes";

// The chat's hook gets a command's output, and only the editor's terminal watcher its exit code. So the hook announces
// each command, the watcher adds the exit code and counts nothing, and the hook after the command counts it.

export interface Announced {
  session: string;
  call: string;
  workspace: string | undefined;
  /** See `markOf`. */
  mark: string;
  at: number;
  /** The watcher has seen it start, so an exit code will follow. */
  watched?: boolean;
  exitCode?: number | undefined;
}

const ENDING = ".command";

/** VS Code drops a leading `cd` and may change the operators, but leaves a line's last command as it is. */
function markOf(line: string): string {
  const last = commandsOf(line).at(-1);
  return fingerprint(JSON.stringify([last?.program, last?.args]));
}

function fileOf(home: Home, { session, call }: Pick<Announced, "session" | "call">): string {
  return join(notesFolder(home), fingerprint(`${session} ${call}`) + ENDING);
}

function read(file: string): Announced | undefined {
  const note = asObject(parseJson(readText(file)));
  if (!note) return undefined;
  return {
    session: String(note.session),
    call: String(note.call),
    workspace: asString(note.workspace),
    mark: String(note.mark),
    at: Number(note.at),
    watched: note.watched === true,
    exitCode: asNumber(note.exitCode),
  };
}

function save(home: Home, note: Announced): void {
  replaceFile(fileOf(home, note), JSON.stringify(note));
}

export function announce(home: Home, note: Pick<Announced, "session" | "call" | "workspace">, line: string): void {
  save(home, { ...note, mark: markOf(line), at: Date.now() });
}

export function announced(home: Home, session: string, call: string): Announced | undefined {
  return read(fileOf(home, { session, call }));
}

/** The commands that have been announced and not yet counted, the latest first. */
export function allAnnounced(home: Home): Announced[] {
  return listFolder(notesFolder(home))
    .flatMap((name) => (name.endsWith(ENDING) ? (read(join(notesFolder(home), name)) ?? []) : []))
    .sort((a, b) => b.at - a.at);
}

export function withdraw(home: Home, session: string, call: string): void {
  removeFile(fileOf(home, { session, call }));
}

/** For a command that starts in one of the chat's terminals. If a hook will count it, returns what takes its exit code. */
export function claimCommand(
  home: Home,
  workspace: string | undefined,
  line: string,
): ((exitCode: number | undefined) => void) | undefined {
  const here = allAnnounced(home).filter((note) => note.workspace === workspace);
  const alike = here.filter(({ mark }) => mark === markOf(line));
  const note = alike.find(({ watched }) => !watched) ?? alike[0];
  // The user has edited it, or it is one line of several. With two chats at work, it could be either's.
  const claimed = note ?? (here.length === 1 ? here[0] : undefined);
  if (!claimed) return here.length > 0 ? () => undefined : undefined;
  save(home, { ...claimed, watched: true, exitCode: undefined });
  return (exitCode) => {
    if (announced(home, claimed.session, claimed.call))
      save(home, { ...claimed, watched: exitCode !== undefined, exitCode });
  };
}
