/** The most bytes that a file may have and still be checked. */
export const SIZE_LIMIT = 2 * 1024 * 1024;

export type Kind =
  /** A SKILL.md. */
  | "skill"
  /** Other Markdown in a skill's folder. */
  | "reference"
  /** A script or another text file in a skill's folder. */
  | "script"
  | "memory"
  /** A memory named after its day, whose purpose is to narrate. */
  | "journal"
  /** AGENTS.md and its like. */
  | "context"
  /** The self-regulation instructions. */
  | "instructions"
  | "blacklist";

export type Shape = "text" | "boolean" | "map" | "text or list";

/** What an agent asks of a skill. Keys that it does not know are ignored by all of them, and so here. */
export interface Profile {
  title: string;
  /** It falls back on the folder's name and the first paragraph, and reads what it can of broken YAML. */
  lenient: boolean;
  /** Though not lenient, it reads what it can of broken YAML, and lets a name differ from its folder's. */
  forgiving?: boolean;
  name: RegExp;
  /** Says what `name` allows, as a sentence. */
  nameRule: (title: string) => string;
  fields: Readonly<Record<string, Shape>>;
  /** The most code points with which the agent can still edit the file. */
  longest?: number;
}

/** The most characters of instructions that an agent takes. */
export interface InstructionsLimit {
  limit: number;
  /** Says that the instructions are longer, as a sentence. */
  what: (sizes: { size: number; limit: number }) => string;
}

/** A number is the most code points that Hermes lets a memory hold. Claude Code loads only so many lines and characters. */
export type MemoryLimit = number | { lines: number; characters: number };

/** What a text is, which decides the rules that apply to it. */
export interface Subject {
  kind: Kind;
  /** Where the agent that loads it departs from the Agent Skills specification. */
  profile?: Partial<Profile> | undefined;
  /** The name of the folder of the skill that it belongs to. */
  skill?: string;
  limit?: MemoryLimit;
  /** What opens a comment in a script. */
  comment?: "#" | "//";
}

export function isMemory({ kind }: Subject): boolean {
  return kind === "memory" || kind === "journal";
}
