import type { Host } from "../../subject";

export type Shape = "text" | "boolean" | "map" | "text or list";

/** What an agent asks of a skill. Keys that it does not know are ignored by all of them, and so here. */
export interface Profile {
  title: string;
  /** It falls back on the folder's name and the first paragraph, and reads what it can of broken YAML. */
  lenient: boolean;
  name: RegExp;
  nameRule: string;
  fields: Readonly<Record<string, Shape>>;
  /** The most code points with which the agent can still edit the file. */
  longest?: number;
}

const SPECIFICATION: Profile = {
  title: "An agent",
  lenient: false,
  name: /^[\p{Ll}\p{Lo}\p{Lm}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{Lm}\p{N}]+)*$/u,
  nameRule: "lower-case letters and digits, with single hyphens between them",
  fields: { license: "text", compatibility: "text", metadata: "map", "allowed-tools": "text or list" },
};

export const PROFILES: Readonly<Record<Host, Profile>> = {
  other: SPECIFICATION,
  codex: { ...SPECIFICATION, title: "Codex" },
  gemini: { ...SPECIFICATION, title: "Gemini CLI" },
  claude: {
    ...SPECIFICATION,
    title: "Claude Code",
    lenient: true,
    fields: {
      ...SPECIFICATION.fields,
      "disable-model-invocation": "boolean",
      "user-invocable": "boolean",
      "argument-hint": "text or list",
      model: "text",
      context: "text",
      agent: "text",
      hooks: "map",
    },
  },
  hermes: {
    title: "Hermes",
    lenient: false,
    name: /^[a-z0-9][a-z0-9._-]*$/,
    nameRule: "a to z, digits, dots, underscores and hyphens, starting with a letter or digit",
    fields: { metadata: "map", platforms: "text or list" },
    longest: 100_000,
  },
};
