import { SETTINGS } from "./config";

/** The JSON schema that gives `config.json` its completion and errors in an editor. */
export function configSchema(): string {
  const properties = Object.entries(SETTINGS).map(([key, setting]): [string, object] => [
    key,
    { ...setting, ...("type" in setting && (setting.type as string) === "array" && { items: { type: "string" } }) },
  ]);
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Agent Brake settings",
    type: "object",
    allowComments: true,
    allowTrailingCommas: true,
    additionalProperties: false,
    properties: { $schema: { type: "string" }, ...Object.fromEntries(properties) },
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
