import { isAlias, isMap, isScalar, isSeq } from "yaml";
import { misspelt } from "../../finding";
import { readFrontmatter } from "../../markdown/frontmatter";
import { codePoints } from "../../markdown/lines";
import { nearest } from "../../markdown/nearest";
import { isEmpty, nodeSpan, scalarOf } from "../../markdown/yaml";
import type { Rule } from "../../rule";
import type { Shape } from "../../subject";
import { profileOf } from "./hosts";
import { t } from "../../../text/l10n";

const LONGEST_COMPATIBILITY = 500;
const EXPECTED: Record<Shape, (names: { agent: string; key: string }) => string> = {
  text: (names) => t('{agent} expects "{key}" to be text.', names),
  boolean: (names) => t('{agent} expects "{key}" to be true or false.', names),
  map: (names) => t('{agent} expects "{key}" to be a map of keys and values.', names),
  "text or list": (names) => t('{agent} expects "{key}" to be text or a list.', names),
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
  why: () => t("The agent will ignore or misread this field."),
  instead: () => t("Give it the name and the kind of value that the agent expects."),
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
        yield { ...keySpan, ...misspelt(keySpan, t('{agent} ignores "{key}".', { agent: title, key }), meant) };
      } else if (shape && !fits(node, shape)) {
        yield { ...keySpan, message: EXPECTED[shape]({ agent: title, key }) };
      } else if (shape && key === "compatibility" && codePoints(String(scalarOf(node))) > LONGEST_COMPATIBILITY) {
        yield {
          ...keySpan,
          message: t('"compatibility" may have {longest} characters at most.', { longest: LONGEST_COMPATIBILITY }),
        };
      } else if (shape && key === "platforms") {
        for (const item of isSeq(node) ? node.items : [node]) {
          if (isEmpty(item) || PLATFORM.test(String(scalarOf(item)))) continue;
          const message = t(
            "Hermes offers a skill only on the platforms that it lists, and knows macos, linux and windows.",
          );
          yield { ...(nodeSpan(item, page.frontmatter?.start) ?? span), message };
        }
      }
    }
  },
};
