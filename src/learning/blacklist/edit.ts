import { isMap, isSeq, stringify } from "yaml";
import { inserting, type Edit } from "../finding";
import { Lines } from "../markdown/lines";
import { fieldsOf, isEmpty, nodeSpan } from "../markdown/yaml";
import { comparable } from "./blacklist";
import { parseIndented } from "./indents";
import { parseBlacklist } from "./parse";

/** The edit that adds an item to one of the file's lists, leaving every other line as the user wrote it. */
function appending(text: string, key: string, item: object | string): Edit {
  const lines = new Lines(text);
  const { contents } = parseIndented(text);
  const field = isMap(contents) ? fieldsOf(contents).find((one) => one.key === key) : undefined;
  const block = (indent: string, items: unknown[] = [item]): string =>
    stringify(items, { lineWidth: 0 }).trimEnd().replace(/^/gm, indent).replace(/^|\n/g, lines.eol);
  if (!field)
    return inserting(
      text.length,
      `${text === "" || text.endsWith("\n") ? "" : lines.eol}${key}:${block("  ")}${lines.eol}`,
    );
  const { node, span, keySpan } = field;
  if (isEmpty(node) && span === keySpan) return inserting(lines.end(lines.at(keySpan.end)), block("  "));
  if (isSeq(node) && !node.flow) {
    const last = nodeSpan(node.items.at(-1)) ?? span;
    const end = text.slice(0, last.end).trimEnd().length;
    return inserting(lines.end(lines.at(end)), block(text.slice(lines.start(lines.at(span.start)), span.start)));
  }
  const existing: unknown[] = isSeq(node) ? node.items : isEmpty(node) ? [] : [node];
  return { start: keySpan.end, end: span.end, text: `:${block("  ", [...existing, item])}` };
}

export function allowing(text: string, exception: { rule: string; text?: string; skill?: string }): Edit {
  return appending(text, "allow", exception);
}

export function blocking(text: string, skill: string): Edit {
  return appending(text, "blockedSkills", skill);
}

/** Adds a rule that forbids a phrase, under an id made of its first words. */
export function forbidding(text: string, selection: string): Edit {
  const phrase = selection.trim().replace(/\s+/g, " ");
  const taken = new Set(parseBlacklist(text).blacklist?.rules.map(({ id }) => id));
  const stem = (comparable(phrase).match(/[\p{L}\p{N}]{1,16}/gu) ?? ["phrase"]).slice(0, 4).join("-");
  let id = stem;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  return appending(text, "rules", { id, message: "Your blacklist forbids saving this.", phrases: [phrase] });
}
