import { join } from "node:path";
import { listFolder, modifiedAt, readText } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { knownHomes } from "./homes";

const SUBSYSTEMS = ["memory", "skills"] as const;

/** A write that Hermes has staged for the user's approval. */
export interface Staged {
  /** The name of its file. */
  id: string;
  file: string;
  hermes: string;
  subsystem: (typeof SUBSYSTEMS)[number];
  summary: string;
  origin: string;
  createdAt: number;
  /** The later of `createdAt` and the file's own time. A target written after this has changed since. */
  stagedAt: number;
  /** Absent when the record cannot be read. */
  payload: JsonObject | undefined;
}

/** What approving would do to one file. */
export interface Proposal {
  file: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

export function stagedFiles(home: Home): Pick<Staged, "id" | "file" | "hermes" | "subsystem">[] {
  return knownHomes(home).flatMap((hermes) =>
    SUBSYSTEMS.flatMap((subsystem) => {
      const folder = join(hermes, "pending", subsystem);
      const names = listFolder(folder).filter((name) => /^[\w-]+\.json$/.test(name));
      return names.map((name) => ({ id: name.slice(0, -".json".length), file: join(folder, name), hermes, subsystem }));
    }),
  );
}

/** The oldest first, which is the order in which they build on each other. */
export function stagedWrites(home: Home): Staged[] {
  return stagedFiles(home)
    .map((staged): Staged => {
      const record = asObject(parseJson(readText(staged.file)?.trim())) ?? {};
      const written = modifiedAt(staged.file) ?? 0;
      const createdAt = 1000 * (asNumber(record.created_at) ?? 0) || written;
      const [summary = "", origin = "unknown"] = [record.summary, record.origin].map(asString);
      return {
        ...staged,
        summary,
        origin,
        createdAt,
        stagedAt: Math.max(createdAt, written),
        payload: asObject(record.payload),
      };
    })
    .sort((a, b) => a.createdAt - b.createdAt);
}
