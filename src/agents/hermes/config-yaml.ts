import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, parseDocument, type Document, type Node, type Pair, type YAMLSeq } from "yaml";
import { asArray, asObject, type JsonObject } from "../../store/json";
import { lineAt } from "../../store/jsonc";
import { UserError } from "../../store/user-error";

// Hermes' config.yaml is edited as text, so that every other line stays as the user wrote it. Each edit is checked by
// reading it back, and where the layout is too unusual for that, the library writes the document anew.

export type PluginList = "enabled" | "disabled";

/** As leniently as Hermes reads it: of two equal keys, the last wins. */
function parse(file: string, text: string): Document {
  const document = parseDocument(text, { uniqueKeys: false, merge: true, prettyErrors: false });
  const [error] = document.errors;
  const wrongRoot = document.contents && !isMap(document.contents) && document.toJS() !== null;
  if (!error && !wrongRoot) return document;
  const why = error ? `not valid YAML (${error.message})` : "expected keys with values";
  throw new UserError(`${file}:${lineAt(text, error?.pos[0] ?? 0)}: ${why}; it was left as it is`);
}

export function readYaml(file: string, text: string | undefined): JsonObject {
  return asObject(parse(file, text ?? "").toJS()) ?? {};
}

export function pluginList(config: JsonObject, list: PluginList): unknown[] {
  return asArray(asObject(config.plugins)?.[list]);
}

function pairOf(map: unknown, key: string): Pair<Node, Node | null> | undefined {
  if (!isMap<Node, Node | null>(map)) return undefined;
  return map.items.findLast((pair) => isScalar(pair.key) && pair.key.value === key);
}

function startOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : undefined) ?? 0;
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** Just past the line's end. */
function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

function splice(text: string, from: number, to: number, inserted = ""): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

function insertLines(text: string, at: number, lines: string[]): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const opening = at > 0 && text[at - 1] !== "\n" ? eol : "";
  return splice(text, at, at, opening + lines.map((line) => line + eol).join(""));
}

function insertName(text: string, document: Document, name: string): string {
  const plugins = pairOf(document.contents, "plugins");
  const list = pairOf(plugins?.value, "enabled");
  if (!plugins) return insertLines(text, text.length, ["plugins:", "  enabled:", `    - ${name}`]);
  const { key, value } = list ?? plugins;
  const start = startOf(value);
  const indentAt = (offset: number): string => " ".repeat(offset - lineStart(text, offset));
  if (isSeq(value) || isMap(value)) {
    const entry = list ? name : `enabled: [${name}]`;
    if (value.flow) return splice(text, start + 1, start + 1, value.items.length > 0 ? `${entry}, ` : entry);
    if (!list)
      return insertLines(text, lineStart(text, start), [`${indentAt(start)}enabled:`, `${indentAt(start)}  - ${name}`]);
    return insertLines(text, lineEnd(text, startOf(value.items.at(-1))), [`${indentAt(start)}- ${name}`]);
  }
  const indent = `${indentAt(startOf(key))}  `;
  const blanked = value?.range ? splice(text, start, value.range[1]) : text;
  const lines = list ? [`${indent}- ${name}`] : [`${indent}enabled:`, `${indent}  - ${name}`];
  return insertLines(blanked, lineEnd(blanked, startOf(key)), lines);
}

function removeName(text: string, list: YAMLSeq, name: string): string {
  const item = list.items.find((candidate) => isScalar(candidate) && candidate.value === name);
  const [from = 0, to = 0] = isNode(item) ? (item.range ?? []) : [];
  if (!list.flow) return splice(text, lineStart(text, from), lineEnd(text, from));
  const comma = /^\s*,\s*/.exec(text.slice(to))?.[0].length ?? 0;
  return splice(text, comma ? from : text.slice(0, from).replace(/,\s*$/, "").length, to + comma);
}

/** `edited` if it changes that list to `names` and nothing else; otherwise the document, written anew. */
function checked(file: string, text: string, edited: string, list: PluginList, names: unknown[]): string {
  const meaning = (config: JsonObject, listed = pluginList(config, list)): JsonObject => ({
    ...config,
    plugins: { ...asObject(config.plugins), [list]: listed },
  });
  const wanted = meaning(readYaml(file, text), names);
  try {
    if (isDeepStrictEqual(meaning(readYaml(file, edited)), wanted)) return edited;
  } catch {
    // The edit broke the file, so the library takes over.
  }
  const document = parse(file, text);
  document.set("plugins", document.createNode(wanted.plugins));
  const written = document.toString({ lineWidth: 0 });
  if (isDeepStrictEqual(meaning(readYaml(file, written)), wanted)) return written;
  throw new UserError(
    `${file}: plugins.${list} is laid out in a way that cannot be edited safely; it was left as it is`,
  );
}

export function withPlugin(file: string, text: string, name: string): string {
  const document = parse(file, text);
  const { plugins } = readYaml(file, text);
  const enabled = asObject(plugins)?.enabled;
  const misshapen = (plugins != null && !asObject(plugins)) || (enabled != null && !Array.isArray(enabled));
  if (misshapen) {
    const line = lineAt(text, startOf(pairOf(document.contents, "plugins")?.key));
    throw new UserError(`${file}:${line}: plugins.enabled must be a list; it was left as it is`);
  }
  if (asArray(enabled).includes(name)) return text;
  const edited = insertName(text, document, name);
  const inFlow =
    isSeq(pairOf(pairOf(document.contents, "plugins")?.value, "enabled")?.value) && edited.includes(`[${name}, `);
  return checked(file, text, edited, "enabled", inFlow ? [name, ...asArray(enabled)] : [...asArray(enabled), name]);
}

export function withoutPlugin(file: string, text: string, list: PluginList, name: string): string {
  const names = pluginList(readYaml(file, text), list);
  if (!names.includes(name)) return text;
  const node = pairOf(pairOf(parse(file, text).contents, "plugins")?.value, list)?.value;
  return checked(
    file,
    text,
    isSeq(node) ? removeName(text, node, name) : text,
    list,
    names.filter((other) => other !== name),
  );
}

/** Without the `enabled:` and `plugins:` lines, if they are empty now and the original did not have them. */
export function withoutEmptyKeys(file: string, text: string, original: string | undefined): string {
  const before = readYaml(file, original);
  const dropLine = (source: string, pair: Pair<Node, Node | null> | undefined): string => {
    const at = startOf(pair?.key);
    const line = source.slice(lineStart(source, at), lineEnd(source, at));
    const empty = pair && /^\s*\w+:\s*$/.test(line) && !isMap(pair.value) && !isSeq(pair.value);
    return empty ? splice(source, lineStart(source, at), lineEnd(source, at)) : source;
  };
  const plugins = (source: string): Pair<Node, Node | null> | undefined =>
    pairOf(parse(file, source).contents, "plugins");
  const inner =
    asObject(before.plugins)?.enabled === undefined ? dropLine(text, pairOf(plugins(text)?.value, "enabled")) : text;
  return "plugins" in before ? inner : dropLine(inner, plugins(inner));
}
