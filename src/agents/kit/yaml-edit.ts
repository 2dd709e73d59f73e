import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, parseDocument, stringify, type Document, type Node, type Pair } from "yaml";
import { messageOf } from "../../system/files";
import { asArray, asObject, valueAt, type JsonObject } from "../../system/json";
import { lineAt } from "../../system/jsonc";
import { UserError } from "../../system/user-error";
import { t } from "../../text/l10n";

// Hermes' config.yaml is edited as text, so that every other line stays as the user wrote it. Each edit is checked by
// reading it back, and where the layout is too unusual for that, the library writes the document anew.

/** A key within a top-level section. */
export type Key = readonly [section: string, key: string];
type Entry = Pair<Node, Node | null>;

/** An alias that leads nowhere shows only when the values are read. */
function aliasError(document: Document): { message: string; pos: [number] } | undefined {
  try {
    document.toJS();
    return undefined;
  } catch (error) {
    return { message: messageOf(error), pos: [0] };
  }
}

/** As leniently as Hermes reads it: of two equal keys, the last wins. */
function parse(file: string, text: string): Document {
  const document = parseDocument(text, { uniqueKeys: false, merge: true, prettyErrors: false, logLevel: "error" });
  const error = document.errors[0] ?? aliasError(document);
  const wrongRoot = !error && document.contents && !isMap(document.contents) && document.toJS() !== null;
  if (!error && !wrongRoot) return document;
  const why = error ? t("not valid YAML ({message})", { message: error.message }) : t("expected keys with values");
  throw new UserError(
    t("{file}:{line}: {why}; it was left as it is", { file, line: lineAt(text, error?.pos[0] ?? 0), why }),
  );
}

export function readYaml(file: string, text: string | undefined): JsonObject {
  return asObject(parse(file, text ?? "").toJS()) ?? {};
}

function entryIn(map: unknown, key: string): Entry | undefined {
  return isMap<Node, Node | null>(map)
    ? map.items.findLast((pair) => isScalar(pair.key) && pair.key.value === key)
    : undefined;
}

function entriesAt(file: string, text: string, [section, key]: Key): [outer?: Entry, inner?: Entry] {
  const outer = entryIn(parse(file, text).contents, section);
  return [outer, entryIn(outer?.value, key)];
}

function rangeOf(node: unknown): [start: number, end: number] {
  const [start = 0, end = 0] = (isNode(node) ? node.range : undefined) ?? [];
  return [start, end];
}

/** From the start of the line that holds the node to just past its end. */
function lineOf(text: string, node: unknown): [start: number, end: number] {
  const [at] = rangeOf(node);
  return [at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1, text.indexOf("\n", at) + 1 || text.length];
}

function indentOf(text: string, node: unknown): string {
  return " ".repeat(rangeOf(node)[0] - lineOf(text, node)[0]);
}

function splice(text: string, [from, to]: [number, number], inserted = ""): string {
  return text.slice(0, from) + inserted + text.slice(to);
}

function insertLines(text: string, at: number, indent: string, lines: string[]): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const opening = at > 0 && text[at - 1] !== "\n" ? eol : "";
  return splice(text, [at, at], opening + lines.map((line) => indent + line + eol).join(""));
}

/** Puts lines under a key that has no value, or `null`. */
function fill(text: string, { key, value }: Entry, lines: string[]): string {
  const blanked = splice(text, rangeOf(value));
  return insertLines(blanked, lineOf(blanked, key)[1], `${indentOf(text, key)}  `, lines);
}

/** Adds a key, written as `lines` in a block and as `inline` within braces. */
function addKey(text: string, section: string, outer: Entry | undefined, lines: string[], inline: string): string {
  if (!outer) return insertLines(text, text.length, "", [`${section}:`, ...lines.map((line) => `  ${line}`)]);
  const { value } = outer;
  if (!isMap(value)) return fill(text, outer, lines);
  const within = rangeOf(value)[0] + 1;
  if (value.flow) return splice(text, [within, within], value.items.length > 0 ? `${inline}, ` : inline);
  return insertLines(text, lineOf(text, value)[0], indentOf(text, value), lines);
}

/** `edited` if it sets the key to `value` and changes nothing else; otherwise the document, written anew. */
function checked(file: string, text: string, edited: string, at: Key, value: unknown): string {
  const [section, key] = at;
  const before = readYaml(file, text);
  if (before[section] != null && !asObject(before[section]))
    throw misshapen(file, text, at, t("{section} must hold keys", { section }));
  const wanted = { ...before, [section]: { ...asObject(before[section]), [key]: value } };
  // A list or map whose last line was taken out reads as null.
  const emptied = { ...wanted, [section]: { ...asObject(wanted[section]), [key]: null } };
  const accepted = isDeepStrictEqual(value, []) || isDeepStrictEqual(value, {}) ? [wanted, emptied] : [wanted];
  const holds = (candidate: string): boolean =>
    accepted.some((one) => isDeepStrictEqual(readYaml(file, candidate), one));
  try {
    if (holds(edited)) return edited;
  } catch {
    // The edit broke the file, so the library takes over.
  }
  const document = parse(file, text);
  document.set(section, document.createNode(wanted[section]));
  const written = document.toString({ lineWidth: 0 });
  if (holds(written)) return written;
  throw misshapen(file, text, at, t("{at} is laid out in a way that cannot be edited safely", { at: at.join(".") }));
}

function misshapen(file: string, text: string, at: Key, why: string): UserError {
  const [outer, inner = outer] = entriesAt(file, text, at);
  return new UserError(
    t("{file}:{line}: {why}; it was left as it is", { file, line: lineAt(text, rangeOf(inner?.key)[0]), why }),
  );
}

export function withSwitch(file: string, text: string, at: Key, on: boolean): string {
  const [outer, inner] = entriesAt(file, text, at);
  const line = `${at[1]}: ${String(on)}`;
  const edited = inner ? splice(text, rangeOf(inner.value), String(on)) : addKey(text, at[0], outer, [line], line);
  return checked(file, text, edited, at, on);
}

export function withItem(file: string, text: string, at: Key, name: string): string {
  const listed = valueAt(readYaml(file, text), ...at);
  if (listed != null && !Array.isArray(listed))
    throw misshapen(file, text, at, t("{at} must be a list", { at: at.join(".") }));
  if (asArray(listed).includes(name)) return text;
  const [outer, inner] = entriesAt(file, text, at);
  const item = stringify(name, { version: "1.1" }).trim();
  const list = inner?.value;
  let edited: string;
  if (!inner) edited = addKey(text, at[0], outer, [`${at[1]}:`, `  - ${item}`], `${at[1]}: [${item}]`);
  else if (!isSeq(list)) edited = fill(text, inner, [`- ${item}`]);
  else if (!list.flow)
    edited = insertLines(text, lineOf(text, list.items.at(-1))[1], indentOf(text, list), [`- ${item}`]);
  else {
    const end = list.items.length > 0 ? rangeOf(list.items.at(-1))[1] : rangeOf(list)[0] + 1;
    edited = splice(text, [end, end], list.items.length > 0 ? `, ${item}` : item);
  }
  return checked(file, text, edited, at, [...asArray(listed), name]);
}

export function withoutItem(file: string, text: string, at: Key, name: string): string {
  const names = asArray(valueAt(readYaml(file, text), ...at));
  if (!names.includes(name)) return text;
  const list = entriesAt(file, text, at)[1]?.value;
  const item = isSeq(list)
    ? list.items.find((candidate) => isScalar(candidate) && candidate.value === name)
    : undefined;
  const [from, to] = rangeOf(item);
  const comma = /^\s*,\s*/.exec(text.slice(to))?.[0].length ?? 0;
  const inFlow: [number, number] = [comma ? from : text.slice(0, from).replace(/,\s*$/, "").length, to + comma];
  const edited = splice(text, isSeq(list) && list.flow ? inFlow : lineOf(text, item));
  return checked(
    file,
    text,
    edited,
    at,
    names.filter((other) => other !== name),
  );
}

/** Adds `name` to the map at a key. `value` is YAML on one line. */
export function withEntry(file: string, text: string, at: Key, name: string, value: string): string {
  const entries = valueAt(readYaml(file, text), ...at);
  if (entries != null && !asObject(entries))
    throw misshapen(file, text, at, t("{at} must hold keys", { at: at.join(".") }));
  const [outer, inner] = entriesAt(file, text, at);
  const line = `${name}: ${value}`;
  const edited = inner
    ? addKey(text, at[1], inner, [line], line)
    : addKey(text, at[0], outer, [`${at[1]}:`, `  ${line}`], `${at[1]}: { ${line} }`);
  return checked(file, text, edited, at, { ...asObject(entries), ...readYaml(file, line) });
}

export function withoutEntry(file: string, text: string, at: Key, name: string): string {
  const entry = entryIn(entriesAt(file, text, at)[1]?.value, name);
  const lastLine = isMap(entry?.value) ? entry.value.items.at(-1)?.key : entry?.key;
  const edited = splice(text, [lineOf(text, entry?.key)[0], lineOf(text, lastLine)[1]]);
  const others = Object.entries(asObject(valueAt(readYaml(file, text), ...at)) ?? {}).filter(([key]) => key !== name);
  return checked(file, text, edited, at, Object.fromEntries(others));
}

/** Without the lines of the key and of its section, if they are empty now and the original did not have them. */
export function withoutEmptyKey(file: string, text: string, at: Key, original: string | undefined): string {
  const before = readYaml(file, original);
  const drop = (source: string, entry: Entry | undefined): string => {
    const line = lineOf(source, entry?.key);
    const empty = entry && /^\s*\w+:\s*$/.test(source.slice(...line)) && !isMap(entry.value) && !isSeq(entry.value);
    return empty ? splice(source, line) : source;
  };
  const inner = valueAt(before, ...at) === undefined ? drop(text, entriesAt(file, text, at)[1]) : text;
  return at[0] in before ? inner : drop(inner, entriesAt(file, inner, at)[0]);
}
