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

/** The agent that loads a file. `other` stands for any that follows the Agent Skills specification. */
export type Host = "hermes" | "claude" | "codex" | "gemini" | "other";

/** What a text is, which decides the rules that apply to it. */
export interface Subject {
  kind: Kind;
  host: Host;
  /** The name of the folder of the skill that it belongs to. */
  skill?: string;
  /** The most code points that its host lets a memory hold. */
  limit?: number;
  /** What opens a comment in a script. */
  comment?: "#" | "//";
}

export function isMemory({ kind }: Subject): boolean {
  return kind === "memory" || kind === "journal";
}
