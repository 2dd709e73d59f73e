import { Scalar } from "yaml";
import type { Page } from "../../markdown/page";
import type { Field } from "../../markdown/yaml";

const SIMPLE = /^([a-z][\w-]*): (?:"([^"\\]*)"|'([^']*)'|([A-Za-z\u3400-\u9fff][^\t]*))$/;
const NOT_TEXT = /: |:$| #| $|^(?:true|false|null)$/i;

/**
 * The fields of frontmatter in which every line is a key and some text, as most is. Warming up the YAML parser for
 * those would be a tenth of a whole run. Undefined for anything else.
 */
export function simpleFields({ lines, frontmatter }: Page): Field[] | undefined {
  const fields: Field[] = [];
  for (let line = 1; line < (frontmatter?.bodyLine ?? 0) - 1; line++) {
    const [, key, double, single, plain] = SIMPLE.exec(lines.get(line)) ?? [];
    if (key === undefined || NOT_TEXT.test(plain ?? "")) return undefined;
    const { start, end } = lines.span(line);
    const keySpan = { start, end: start + key.length };
    fields.push({ key, keySpan, node: new Scalar(double ?? single ?? plain), span: { start: keySpan.end + 2, end } });
  }
  return fields;
}
