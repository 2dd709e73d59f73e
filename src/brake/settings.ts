/** One key of `config.json`. Its schema, its validation and its default all come from this description. */
export type Setting = { description: string } & (
  | { type: "boolean"; default: boolean }
  | { type: "integer" | "number"; default: number; minimum: number; maximum: number }
  | { type: "string"; default: string; enum?: readonly string[] }
  | { type: "array"; default: readonly string[] }
);

type ValueOf<S extends Setting> = S extends { enum: readonly (infer Choice)[] }
  ? Choice
  : { boolean: boolean; integer: number; number: number; string: string; array: readonly string[] }[S["type"]];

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
