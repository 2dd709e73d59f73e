import { getNodeValue, type Node } from "jsonc-parser";
import type { Field } from "../../brake/settings";
import { asObject, type JsonObject } from "../../system/json";
import { numberIn } from "../../text/typed-number";
import { t } from "../../text/l10n";

/** The value that the user meant: a number may stand in quotes, and a choice may have capitals or full-width letters. */
function meantValue(field: Field, node: Node): unknown {
  const value: unknown = field.type === "object" ? undefined : getNodeValue(node);
  if (typeof value !== "string") return value;
  if (field.type === "integer" || field.type === "number") return numberIn(value);
  const choices = field.type === "string" ? field.enum : undefined;
  return choices?.find((choice) => choice.toLowerCase() === value.normalize("NFKC").trim().toLowerCase()) ?? value;
}

/** Describes the values that the field accepts, or returns undefined if `value` is one of them. */
function expectation(field: Field, node: Node, value: unknown): string | undefined {
  switch (field.type) {
    case "boolean":
      return typeof value === "boolean" ? undefined : t("true or false");
    case "array":
      return Array.isArray(value) && value.every((item) => typeof item === "string")
        ? undefined
        : t("a list of strings");
    case "string":
      if (typeof value === "string" && field.pattern && !new RegExp(field.pattern).test(value))
        return field.patternErrorMessage;
      if (typeof value === "string" && (field.enum?.includes(value) ?? true)) return undefined;
      return field.enum ? t("one of {choices}", { choices: field.enum.join(", ") }) : t("a string");
    case "object":
      return node.type === "object" ? undefined : t("an object in {braces}", { braces: "{ }" });
    default: {
      const whole = field.type === "integer";
      const inRange = typeof value === "number" && value >= field.minimum && value <= field.maximum;
      if (inRange && (!whole || Number.isInteger(value))) return undefined;
      return whole
        ? t("a whole number from {minimum} to {maximum}", { minimum: field.minimum, maximum: field.maximum })
        : t("a number from {minimum} to {maximum}", { minimum: field.minimum, maximum: field.maximum });
    }
  }
}

/** What becomes of a setting whose value is wrong. */
function fateOf(field: Field, lastGood: unknown): string {
  if (typeof lastGood === "number") return t("its last good value, {lastGood}, holds", { lastGood });
  if (lastGood !== undefined) return t("its last good value holds");
  return "default" in field ? t("{value} is in force", { value: JSON.stringify(field.default) }) : t("it is ignored");
}

type Complain = (offset: number, message: string, path: string[]) => void;

/**
 * The valid values of an object. A wrong one is reported, and gives way to its value in `lastGood`. An unknown name may
 * be a slip for any that is missing, so beside one all the missing keep their last good values.
 */
export function validValues(
  shape: Pick<Extract<Field, { type: "object" }>, "properties" | "additionalProperties">,
  object: Node | undefined,
  complain: Complain,
  lastGood: JsonObject = {},
  parents: string[] = [],
): JsonObject {
  const { properties = {}, additionalProperties } = shape;
  const chosen = new Map<string, unknown>();
  let hasUnknownName = false;
  for (const { children: [keyNode, node] = [], offset } of object?.children ?? []) {
    const key = String(keyNode?.value);
    if (key === "$schema" || !node) continue;
    const path = [...parents, key];
    const name = JSON.stringify(path.join("."));
    const field = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    if (!field) {
      const choices = Object.keys(properties).join(", ");
      const mistake =
        parents.length > 0
          ? t("{name} is not a setting; use {choices}", { name, choices })
          : t("{name} is not a setting", { name });
      complain(
        offset,
        Object.keys(lastGood).length > 0 ? t("{mistake}. The last good values hold", { mistake }) : mistake,
        path,
      );
      hasUnknownName = true;
      continue;
    }
    const held = Object.hasOwn(lastGood, key) ? lastGood[key] : undefined;
    const reject = (mistake: string): void => {
      complain(offset, t("{mistake}; {fate}", { mistake, fate: fateOf(field, held) }), path);
      if (held !== undefined) chosen.set(key, held);
    };
    const value = meantValue(field, node);
    const expected = expectation(field, node, value);
    if (expected) {
      reject(
        t("{name} must be {expected}, not {value}", { name, expected, value: JSON.stringify(getNodeValue(node)) }),
      );
    } else if (field.type === "object") {
      const values = validValues(field, node, complain, asObject(held), path);
      const missing = field.required?.find((needed) => !(needed in values));
      // JSON would keep only the second, and a limit in the first would be gone without a word.
      if (chosen.has(key)) complain(offset, t("{name} is given twice; merge the two", { name }), path);
      if (missing) reject(t('{name} needs "{missing}"', { name, missing }));
      else chosen.set(key, merged(asObject(chosen.get(key)) ?? {}, values));
    } else chosen.set(key, value);
  }
  return { ...(hasUnknownName && lastGood), ...Object.fromEntries(chosen) };
}

/** All the values of both, at every depth. Where both have one, it is the second's. */
export function merged(first: JsonObject, second: JsonObject): JsonObject {
  const entries = Object.entries(second).map(([key, value]): [string, unknown] => {
    const [under, over] = [Object.hasOwn(first, key) && asObject(first[key]), asObject(value)];
    return [key, under && over ? merged(under, over) : value];
  });
  return { ...first, ...Object.fromEntries(entries) };
}
