import { getNodeValue, type Node } from "jsonc-parser";
import type { Field } from "../../brake/settings";
import { asObject, type JsonObject } from "../../system/json";
import { numberIn } from "../../text/typed-number";

/** The value that the user meant: a number may stand in quotes, and a choice may have capitals. */
function meantValue(field: Field, node: Node): unknown {
  const value: unknown = field.type === "object" ? undefined : getNodeValue(node);
  if (typeof value !== "string") return value;
  if (field.type === "integer" || field.type === "number") return numberIn(value);
  const choices = field.type === "string" ? field.enum : undefined;
  return choices?.find((choice) => choice.toLowerCase() === value.trim().toLowerCase()) ?? value;
}

/** Describes the values that the field accepts, or returns undefined if `value` is one of them. */
function expectation(field: Field, node: Node, value: unknown): string | undefined {
  switch (field.type) {
    case "boolean":
      return typeof value === "boolean" ? undefined : "true or false";
    case "array":
      return Array.isArray(value) && value.every((item) => typeof item === "string") ? undefined : "a list of strings";
    case "string":
      if (typeof value === "string" && field.pattern && !new RegExp(field.pattern).test(value))
        return field.patternErrorMessage;
      if (typeof value === "string" && (field.enum?.includes(value) ?? true)) return undefined;
      return field.enum ? `one of ${field.enum.join(", ")}` : "a string";
    case "object":
      return node.type === "object" ? undefined : "an object in { }";
    default: {
      const whole = field.type === "integer";
      const inRange = typeof value === "number" && value >= field.minimum && value <= field.maximum;
      if (inRange && (!whole || Number.isInteger(value))) return undefined;
      return `a ${whole ? "whole " : ""}number from ${field.minimum} to ${field.maximum}`;
    }
  }
}

/** What becomes of a setting whose value is wrong. */
function fateOf(field: Field, lastGood: unknown): string {
  if (typeof lastGood === "number") return `its last good value, ${lastGood}, holds`;
  if (lastGood !== undefined) return "its last good value holds";
  return "default" in field ? `${JSON.stringify(field.default)} is in force` : "it is ignored";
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
      const choices = parents.length > 0 ? `; use ${Object.keys(properties).join(", ")}` : "";
      const fate = Object.keys(lastGood).length > 0 ? ". The last good values hold" : "";
      complain(offset, `${name} is not a setting${choices}${fate}`, path);
      hasUnknownName = true;
      continue;
    }
    const held = Object.hasOwn(lastGood, key) ? lastGood[key] : undefined;
    const reject = (mistake: string): void => {
      complain(offset, `${name} ${mistake}; ${fateOf(field, held)}`, path);
      if (held !== undefined) chosen.set(key, held);
    };
    const value = meantValue(field, node);
    const expected = expectation(field, node, value);
    if (expected) {
      reject(`must be ${expected}, not ${JSON.stringify(getNodeValue(node))}`);
    } else if (field.type === "object") {
      const values = validValues(field, node, complain, asObject(held), path);
      const missing = field.required?.find((needed) => !(needed in values));
      // JSON would keep only the second, and a limit in the first would be gone without a word.
      if (chosen.has(key)) complain(offset, `${name} is given twice; merge the two`, path);
      if (missing) reject(`needs "${missing}"`);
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
