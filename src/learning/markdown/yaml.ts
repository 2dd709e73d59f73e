import { isNode, isScalar, parseDocument, visit, type Document, type Node, type YAMLMap } from "yaml";
import type { Span } from "./lines";

export interface Field {
  key: string;
  keySpan: Span;
  /** A YAML node, or null. */
  node: unknown;
  /** The value's place, or the key's when there is no value. */
  span: Span;
}

/** Keys are left for the caller to compare, as the parser's own check takes quadratic time. */
export function parseYaml(text: string): Document.Parsed {
  // YAML takes a lone CR for a line break, and the library does not.
  return parseDocument(text.replace(/\r(?!\n)/g, "\n"), { uniqueKeys: false, prettyErrors: false });
}

export function nodeSpan(node: unknown, base = 0): Span | undefined {
  const range = isNode(node) ? node.range : undefined;
  return range && range[1] > range[0] ? { start: base + range[0], end: base + range[1] } : undefined;
}

/** A quote that is left open runs on over the lines after it, so the parser complains far from where it starts. */
export function unclosedQuote(text: string, contents: Node | null, errorAt: number): number | undefined {
  const starts: number[] = [];
  visit(contents, {
    Scalar(_, scalar) {
      const span = scalar.type?.startsWith("QUOTE") ? nodeSpan(scalar) : undefined;
      if (!span || span.start > errorAt) return;
      const source = text.slice(span.start, span.end);
      if (source.includes("\n") || !source.endsWith(source.charAt(0))) starts.push(span.start);
    },
  });
  return starts[0];
}

export function scalarOf(node: unknown): unknown {
  return isScalar(node) ? node.value : undefined;
}

export function isEmpty(node: unknown): boolean {
  return node === null || node === undefined || scalarOf(node) === null;
}

export function fieldsOf(map: YAMLMap, base = 0): Field[] {
  return map.items.map(({ key, value }) => {
    const keySpan = nodeSpan(key, base) ?? { start: base, end: base };
    return { key: String(scalarOf(key)), keySpan, node: value, span: nodeSpan(value, base) ?? keySpan };
  });
}

/** The items whose name an earlier one has. */
export function repeats<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size === seen.add(nameOf(item)).size);
}
