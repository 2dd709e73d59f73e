import { getNodeValue, type Node } from "jsonc-parser";
import type { Field } from "../../brake/settings";

/** Describes the values that the field accepts, or returns undefined if `node` is one of them. */
function expectation(field: Field, node: Node): string | undefined {
  const value: unknown = node.value;
  switch (field.type) {
    case "boolean":
      return typeof value === "boolean" ? undefined : "true or false";
    case "array":
      return node.type === "array" && node.children?.every(({ type }) => type === "string")
        ? undefined
        : "a list of strings";
    case "string":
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

type Complain = (offset: number, message: string, path: string[]) => void;

/** The valid values of an object. Each wrong one is reported and left out, and the others still apply. */
export function validValues(
  shape: Pick<Extract<Field, { type: "object" }>, "properties" | "additionalProperties">,
  object: Node | undefined,
  complain: Complain,
  parents: string[] = [],
): Record<string, unknown> {
  const { properties = {}, additionalProperties } = shape;
  const chosen = new Map<string, unknown>();
  for (const { children: [keyNode, node] = [], offset } of object?.children ?? []) {
    const key = String(keyNode?.value);
    if (key === "$schema" || !node) continue;
    const path = [...parents, key];
    const name = JSON.stringify(path.join("."));
    const field = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    if (!field) {
      const choices = parents.length > 0 ? `; use ${Object.keys(properties).join(", ")}` : "";
      complain(offset, `${name} is not a setting${choices}`, path);
      continue;
    }
    const fate = "default" in field ? `${JSON.stringify(field.default)} is in force` : "it is ignored";
    const expected = expectation(field, node);
    if (expected) {
      complain(offset, `${name} must be ${expected}, not ${JSON.stringify(getNodeValue(node))}; ${fate}`, path);
    } else if (field.type === "object") {
      const values = validValues(field, node, complain, path);
      const missing = field.required?.find((needed) => !(needed in values));
      if (missing) complain(offset, `${name} needs "${missing}"; ${fate}`, path);
      else chosen.set(key, values);
    } else chosen.set(key, getNodeValue(node));
  }
  return Object.fromEntries(chosen);
}
