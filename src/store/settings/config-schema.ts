import type { Field } from "../../brake/settings";
import { TYPED_NUMBER } from "../../text/typed-number";
import { SETTINGS } from "./config";

function schemasOf(fields: Readonly<Record<string, Field>> = {}): object {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, schemaOf(field)]));
}

function schemaOf(field: Field): object {
  if (field.type === "array") return { ...field, items: { type: "string" } };
  if (field.type === "integer" || field.type === "number")
    return { ...field, type: [field.type, "string"], pattern: TYPED_NUMBER.source };
  if (field.type !== "object") return field;
  const others = field.additionalProperties;
  return { ...field, properties: schemasOf(field.properties), additionalProperties: others ? schemaOf(others) : false };
}

/** The JSON schema that gives `config.json` its completion and errors in an editor. */
export function configSchema(): string {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Agent Brake settings",
    type: "object",
    allowComments: true,
    allowTrailingCommas: true,
    additionalProperties: false,
    properties: { $schema: { type: "string" }, ...schemasOf(SETTINGS) },
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
