import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { NamedKind } from "../../brake/named";
import { createFile, listFolder, readText, removeFile, replaceFile } from "../../system/files";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { MAX_NAME_LENGTH } from "../../system/limits";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import type { Home } from "../settings/home";

// In an agent's sandbox our command cannot write to the state. It leaves a request for the next process of ours that
// can, in two ways: as a file in the temp folder, which a read-only sandbox forbids too, and as a word in its output,
// which the hook sees unless that is redirected.

const VERBS = ["record", "reset", "deliver"] as const;
const WORD = /\bbrake-request:([\w-]+)/g;
/** A request older than this is ignored, since it probably comes from a log or a transcript that was printed again. */
const FRESH_MS = 86_400_000;

export interface NamedRequest {
  id: string;
  at: number;
  /** `deliver` says that the user's answer has been printed. */
  verb: (typeof VERBS)[number];
  name: string;
  error?: string | undefined;
  kind?: NamedKind | undefined;
}

function requestsFolder({ env, root }: Home): string {
  return join(env.TMPDIR ?? env.TEMP ?? "/tmp", `agent-brake-${fingerprint(root)}`);
}

/** Checks every field, since an agent can write a request itself. */
function parseRequest(text: string | undefined): NamedRequest[] {
  const fields = asObject(parseJson(text)) ?? {};
  const [id, name, error] = [asString(fields.id), asString(fields.name), asString(fields.error)];
  const at = asNumber(fields.at);
  const verb = VERBS.find((known) => known === fields.verb);
  if (!id || !/^\w{8}$/.test(id) || at === undefined || !verb || !name || name.length > MAX_NAME_LENGTH) return [];
  const kind = fields.kind === "auth" || fields.kind === "gui" ? fields.kind : undefined;
  return [{ id, at, verb, name, error: error && excerpt(error), kind }];
}

/** Throws where the temp folder is read-only. */
export function saveRequest(home: Home, request: NamedRequest): void {
  replaceFile(join(requestsFolder(home), `${request.id}.json`), JSON.stringify(request));
}

/** The oldest first. */
export function savedRequests(home: Home): NamedRequest[] {
  const folder = requestsFolder(home);
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  // Any user can create this folder in the temp folder, so it is read only if we own it.
  if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return [];
  const files = listFolder(folder).filter((name) => name.endsWith(".json"));
  return files.flatMap((name) => parseRequest(readText(join(folder, name)))).sort((a, b) => a.at - b.at);
}

export function requestWord(request: NamedRequest): string {
  return `brake-request:${Buffer.from(JSON.stringify(request)).toString("base64url")}`;
}

export function requestsIn(output: string): NamedRequest[] {
  return [...output.matchAll(WORD)]
    .flatMap(([, encoded = ""]) => parseRequest(Buffer.from(encoded, "base64url").toString()))
    .filter(({ at }) => Math.abs(Date.now() - at) < FRESH_MS);
}

/** Returns true only the first time, so that a request that arrives both ways is applied once. */
export function claimRequest(home: Home, { id }: NamedRequest): boolean {
  const isFirst = createFile(join(home.state, "requests", id), "");
  removeFile(join(requestsFolder(home), `${id}.json`));
  return isFirst;
}
