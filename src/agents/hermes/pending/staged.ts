import { join } from "node:path";
import { replaceFile, listFolder, modifiedAt, readText } from "../../../system/files";
import type { Home } from "../../../store/settings/home";
import { asArray, asNumber, asObject, asString, parseJson, type JsonObject } from "../../../system/json";
import type { Staged } from "../../learning/approvals";
import { activeHome, knownHomes } from "../homes";
import { fingerprint } from "../../../text/fingerprint";

const SUBSYSTEMS = ["memory", "skills"] as const;

function folderOf(hermes: string, subsystem: string): string {
  return join(hermes, "pending", subsystem);
}

export function stagingFolders(home: Home): string[] {
  return knownHomes(home).flatMap((hermes) => SUBSYSTEMS.map((subsystem) => folderOf(hermes, subsystem)));
}

export function stagedFiles(home: Home): Pick<Staged, "id" | "file" | "owner" | "subsystem">[] {
  return knownHomes(home).flatMap((hermes) =>
    SUBSYSTEMS.flatMap((subsystem) => {
      const folder = folderOf(hermes, subsystem);
      const names = listFolder(folder).filter((name) => /^[\w-]+\.json$/.test(name));
      return names.map((name) => ({
        id: name.slice(0, -".json".length),
        file: join(folder, name),
        owner: hermes,
        subsystem,
      }));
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

/** Hermes 0.21 and later stage even a single skill write as a batch. A batch may name one skill for all its parts. */
export function operationsOf(payload: JsonObject): JsonObject[] {
  if (payload.action !== "batch") return [payload];
  return asArray(payload.operations)
    .map((operation) => asObject(operation) ?? {})
    .map((operation) => ({ ...operation, name: operation.name ?? payload.name }));
}

/** Writes the record that Hermes would with its approval switched on. The same call gives the same record. */
export function stageWrite(home: Home, tool: string, args: JsonObject): boolean {
  const subsystem = tool === "memory" ? "memory" : tool === "skill_manage" ? "skills" : undefined;
  if (!subsystem) return false;
  const payload = { ...args, action: Array.isArray(args.operations) ? "batch" : args.action };
  const id = fingerprint(JSON.stringify(payload)).slice(0, 8);
  const summary = `${asString(payload.action) ?? "change"} ${asString(args.name) ?? subsystem}, which holds a bad lesson`;
  const about = { action: payload.action, summary, origin: "background_review", created_at: Date.now() / 1000 };
  const file = join(folderOf(activeHome(home), subsystem), `${id}.json`);
  replaceFile(file, JSON.stringify({ id, subsystem, ...about, payload }));
  return true;
}
