import { existsSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { walk } from "../../system/disk/walk";
import type { Home } from "../../store/settings/home";
import { setups } from "..";
import type { TranscriptFormat } from "./history";
import { transcriptFormats } from "./recording";

export type OnError = (path: string, error: unknown) => void;

export function transcriptsUnder(root: string, format: TranscriptFormat, onError: OnError): string[] {
  return [...walk(existsSync(root) ? [root] : [], { asStored: true })].flatMap(({ file, error }) => {
    if (error) onError(file, error);
    const isTranscript = !error && format.isTranscript.test(relative(root, file).replaceAll(sep, "/"));
    return isTranscript && !format.isSuperseded?.(file) ? [file] : [];
  });
}

/** Every file in which an agent has recorded sessions since then, the latest first. */
export function historyFiles(home: Home, onError: OnError, since = -Infinity): { file: string; size: number }[] {
  const transcripts = transcriptFormats().flatMap(({ format }) =>
    format.folders(home).flatMap((root) => transcriptsUnder(root, format, onError)),
  );
  const databases = [...setups("database").values()].flatMap((database) => database.files(home));
  return [...transcripts, ...databases.filter((file) => existsSync(file))]
    .flatMap((file) => {
      try {
        const { size, mtimeMs } = statSync(file);
        // A database may have its latest changes in a file beside it.
        return mtimeMs >= since || databases.includes(file) ? [{ file, size, mtimeMs }] : [];
      } catch (error) {
        onError(file, error);
        return [];
      }
    })
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
}
