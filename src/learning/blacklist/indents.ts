import { isNode, visit, type Document } from "yaml";
import { parseYaml } from "../markdown/yaml";

const TAB_WIDTHS = [2, 4];
/** A line's indent, and its key with the space after that. */
const LAYOUT = /^(?:[^\S\r\n]|-)*(?:[a-z][\w/*-]*:[^\S\r\n]*)?/gm;

/** Reads each tab in an indent as so many spaces. Every position in the result is one in the text as it was written. */
function parseWithTabs(text: string, width: number): Document.Parsed {
  const pieces = text.split(/(?<=^[ \t]{0,64})(\t)/m);
  const written: number[] = [];
  let [expanded, offset] = ["", 0];
  for (const [index, piece] of pieces.entries()) {
    const isTab = index % 2 === 1;
    const read = isTab ? " ".repeat(width) : piece;
    for (let at = 0; at < read.length; at++) written.push(isTab ? offset : offset + at);
    expanded += read;
    offset += piece.length;
  }
  const back = (position: number): number => written[position] ?? text.length;
  const parsed = parseYaml(expanded);
  visit(parsed, (_, node) => {
    if (isNode(node) && node.range) node.range = [back(node.range[0]), back(node.range[1]), back(node.range[2])];
  });
  for (const error of parsed.errors) error.pos = [back(error.pos[0]), back(error.pos[1])];
  return parsed;
}

/** YAML wants plain spaces, but editors put in tabs, web pages no-break spaces, and input methods full-width ones. */
export function parseIndented(written: string): Document.Parsed {
  const text = written.replace(LAYOUT, (layout) => layout.replace(/[\u00a0\u3000]/g, " "));
  const plain = parseYaml(text);
  if (plain.errors.length === 0 || !/^ *\t/m.test(text)) return plain;
  const readings = TAB_WIDTHS.map((width) => parseWithTabs(text, width));
  return readings.find(({ errors }) => errors.length === 0) ?? readings[0] ?? plain;
}
