import { isAlias, isMap, isScalar, isSeq } from "yaml";
import { replacing } from "../../finding";
import { readFrontmatter } from "../../markdown/frontmatter";
import { codePoints } from "../../markdown/lines";
import { nearest } from "../../markdown/nearest";
import { isEmpty, nodeSpan, scalarOf } from "../../markdown/yaml";
import type { Rule } from "../../rule";
import type { Shape } from "../../subject";
import { profileOf } from "./hosts";

const LONGEST_COMPATIBILITY = 500;
const EXPECTED = {
  text: "text",
  boolean: "true or false",
  map: "a map of keys and values",
  "text or list": "text or a list",
};
const PLATFORM = /^(?:macos|darwin|linux|win(?:dows|32)?|termux|android)$/i;

function fits(node: unknown, shape: Shape): boolean {
  if (isAlias(node) || isEmpty(node)) return true;
  if (shape === "map") return isMap(node);
  if (shape === "boolean") return /^(?:true|false)$/i.test(String(scalarOf(node)));
  return isScalar(node) || (shape === "text or list" && isSeq(node));
}

export const skillField: Rule = {
  id: "frontmatter/field",
  severity: "warning",
  why: "The agent will ignore or misread this field.",
  instead: "Give it the name and the kind of value that the agent expects.",
  appliesTo: ["skill"],
  *check(page) {
    const { fields, fault } = readFrontmatter(page);
    if (fault) return;
    const { title, fields: shapes } = profileOf(page.subject);
    const present = new Set(fields.map(({ key }) => key));
    const absent = ["description", ...Object.keys(shapes)].filter((key) => key.length > 7 && !present.has(key));
    for (const { key, keySpan, node, span } of fields) {
      const shape = Object.hasOwn(shapes, key) ? shapes[key] : undefined;
      const meant = shape || key === "name" || key === "description" ? undefined : nearest(key, absent);
      if (meant) {
        const fix = replacing(keySpan, meant, `Change to "${meant}"`);
        yield { ...keySpan, fix, message: `${title} ignores "${key}". Did you mean "${meant}"?` };
      } else if (shape && !fits(node, shape)) {
        yield { ...keySpan, message: `${title} expects "${key}" to be ${EXPECTED[shape]}.` };
      } else if (shape && key === "compatibility" && codePoints(String(scalarOf(node))) > LONGEST_COMPATIBILITY) {
        yield { ...keySpan, message: `"compatibility" may have ${LONGEST_COMPATIBILITY} characters at most.` };
      } else if (shape && key === "platforms") {
        for (const item of isSeq(node) ? node.items : [node]) {
          if (isEmpty(item) || PLATFORM.test(String(scalarOf(item)))) continue;
          const message =
            "Hermes offers a skill only on the platforms that it lists, and knows macos, linux and windows.";
          yield { ...(nodeSpan(item, page.frontmatter?.start) ?? span), message };
        }
      }
    }
  },
};
