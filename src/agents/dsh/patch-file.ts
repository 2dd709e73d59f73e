import { pathToFileURL } from "node:url";
import { isSeq, parseDocument, type Document } from "yaml";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

// cordis.patch.yml is a list of changes to the plugins of every profile. Ours is one item, on one line.

export const PLUGIN_ID = "agent-brake";
const OURS = String.raw`\{ insert: \[\{ id: ${PLUGIN_ID}, name: "[^"]*", disabled: !!js "(?:[^"\\]|\\.)*" \}\] \}`;
const OUR_ITEM = new RegExp(String.raw`^ *- ${OURS}(?:\r?\n|$)|${OURS}, ?`, "m");

/** DeepSeek Harness does not start if a plugin's file is missing, so the item then switches itself off. */
function itemFor(plugin: string): string {
  const isMissing = `!process.getBuiltinModule('fs').existsSync(${JSON.stringify(plugin)})`;
  const name = JSON.stringify(pathToFileURL(plugin).href);
  return `{ insert: [{ id: ${PLUGIN_ID}, name: ${name}, disabled: !!js ${JSON.stringify(isMissing)} }] }`;
}

/** Throws with the line at which the file cannot be read, as DeepSeek Harness cannot either. */
export function readPatches(file: string, text: string): Document.Parsed {
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) {
    const message = error.message.replace(/ at line [^]*/, "");
    throw new UserError(
      t("{file}:{line}: {message}; it was left as it is", { file, line: error.linePos?.[0].line ?? 1, message }),
    );
  }
  if (document.toJS() !== null && !isSeq(document.contents))
    throw new UserError(t("{file}:1: it is not a list; it was left as it is", { file }));
  return document;
}

export function hasPlugin(text: string, plugin?: string): boolean {
  return plugin === undefined ? OUR_ITEM.test(text) : text.includes(itemFor(plugin));
}

export function withoutPlugin(text: string): string {
  return text.replace(OUR_ITEM, "");
}

/** Ours goes first, so that a later item of the user's can change it. */
export function withPlugin(file: string, current: string, plugin: string): string {
  const text = hasPlugin(current, plugin) ? current : withoutPlugin(current);
  const { contents } = readPatches(file, text);
  if (hasPlugin(text, plugin)) return text;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const item = itemFor(plugin);
  if (!isSeq(contents)) return `${text}${text === "" || text.endsWith("\n") ? "" : eol}- ${item}${eol}`;
  const [start] = contents.range;
  if (contents.flow) return `${text.slice(0, start + 1)}${item}, ${text.slice(start + 1)}`;
  const line = text.lastIndexOf("\n", start) + 1;
  return `${text.slice(0, line)}${text.slice(line, start)}- ${item}${eol}${text.slice(line)}`;
}
