import { statSync } from "node:fs";
import { fileLines } from "../../system/reading/file-lines";
import { readText } from "../../system/files";
import { asArray, asNumber, asObject, parseJson, type JsonObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

// VS Code saves a chat as a log of patches to one object. Earlier releases saved the object itself.

const WHOLE = 0;
const SET = 1;
const APPEND = 2;
const MAX_BYTES = 256 << 20;

function child(parent: unknown, key: unknown): unknown {
  const isOwn = typeof parent === "object" && parent !== null && Object.hasOwn(parent, String(key));
  return isOwn ? Reflect.get(parent, String(key)) : undefined;
}

function applyPatch(chat: JsonObject, { kind, k: path, v: value, i: from }: JsonObject): void {
  const key = String(asArray(path).at(-1));
  const parent = asArray(path).slice(0, -1).reduce(child, chat);
  if (typeof parent !== "object" || parent === null) return;
  const kept = asArray(child(parent, key)).slice(0, asNumber(from));
  const patched = kind === APPEND ? [...kept, ...asArray(value)] : kind === SET ? value : undefined;
  Reflect.defineProperty(parent, key, { value: patched, enumerable: true, configurable: true, writable: true });
}

export function readSavedChat(file: string): JsonObject {
  if (statSync(file).size > MAX_BYTES) throw new UserError(t("this chat is too large to load"));
  let chat = file.endsWith(".json") ? asObject(parseJson(readText(file))) : undefined;
  for (const { text } of chat ? [] : fileLines(file)) {
    const patch = asObject(parseJson(text));
    if (patch?.kind === WHOLE) chat = asObject(patch.v);
    else if (patch && chat) applyPatch(chat, patch);
  }
  if (!chat) throw new UserError(t("not a chat as VS Code saves it"));
  return chat;
}
