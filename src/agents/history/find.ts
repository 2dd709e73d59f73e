import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { knownHomes } from "../hermes/homes";
import { TRANSCRIPTS } from "./formats";

/** Claude Code's deepest are those of a workflow's subagents. */
const MAX_DEPTH = 6;

export type OnError = (path: string, error: unknown) => void;

/** The paths from `root` of what lies under it. Links to folders are not followed. */
function* entriesUnder(root: string, onError: OnError, from: string[] = []): Generator<string> {
  const folder = join(root, ...from);
  try {
    for (const entry of unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = [...from, entry.name];
      if (entry.isDirectory() && from.length < MAX_DEPTH) yield* entriesUnder(root, onError, path);
      else if (entry.isFile() || entry.isSymbolicLink()) yield path.join("/");
    }
  } catch (error) {
    onError(folder, error);
  }
}

/** Every file in which an agent has recorded sessions, the latest first. */
export function historyFiles(home: Home, onError: OnError): { file: string; size: number }[] {
  const transcripts = [...TRANSCRIPTS.values()].flatMap((format) =>
    format
      .folders(home)
      .flatMap((root) =>
        [...entriesUnder(root, onError)]
          .filter((path) => format.isTranscript.test(path))
          .map((path) => join(root, path)),
      ),
  );
  const databases = knownHomes(home).map((hermes) => join(hermes, "state.db"));
  return [...transcripts, ...databases.filter((file) => existsSync(file))]
    .flatMap((file) => {
      try {
        const { size, mtimeMs } = statSync(file);
        return [{ file, size, mtimeMs }];
      } catch (error) {
        onError(file, error);
        return [];
      }
    })
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
}
