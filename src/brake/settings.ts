/** What a value in `config.json` may be, in the words of JSON Schema. */
export type Field = { description: string } & (
  | { type: "boolean" }
  | { type: "array" }
  | { type: "integer" | "number"; minimum: number; maximum: number }
  | { type: "string"; enum?: readonly string[]; pattern?: string; patternErrorMessage?: string }
  | {
      type: "object";
      properties?: Readonly<Record<string, Field>>;
      additionalProperties?: Field;
      required?: readonly string[];
    }
);

interface Types {
  boolean: boolean;
  integer: number;
  number: number;
  string: string;
  array: readonly string[];
  object: object;
}

/** One key of `config.json`. Its schema, its validation and its default all come from this description. */
export type Setting = Field & { [Type in keyof Types]: { type: Type; default: Types[Type] } }[keyof Types];

type ValueOf<S extends Setting> = S extends { enum: readonly (infer Choice)[] }
  ? Choice
  : S["type"] extends "object"
    ? S["default"]
    : Types[S["type"]];

export type Values<Table extends Record<string, Setting>> = { readonly [Key in keyof Table]: ValueOf<Table[Key]> };

export function defaultsOf<Table extends Record<string, Setting>>(table: Table): Values<Table> {
  return Object.fromEntries(Object.entries(table).map(([key, setting]) => [key, setting.default])) as Values<Table>;
}

type NumberSetting = Extract<Setting, { default: number }>;
type Range = [minimum: number, maximum: number];

export function amount(usual: number, [minimum, maximum]: Range, description: string): NumberSetting {
  return { type: "number", default: usual, minimum, maximum, description };
}

export function wholeNumber(usual: number, range: Range, description: string): NumberSetting {
  return { ...amount(usual, range, description), type: "integer" };
}
