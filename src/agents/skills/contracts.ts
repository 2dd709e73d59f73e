import type { Home } from "../../store/settings/home";

/** An agent's own way to keep a skill from being loaded, or even listed to the model. */
export interface SkillSwitch {
  files(home: Home): string[];
  /** Returns the text unchanged if the user has switched that skill off already. */
  off(file: string, text: string, skill: string): string;
  /** Takes back what `off` did. */
  on(file: string, text: string, skill: string): string;
}

export type Provenance = "bundled" | "hub" | "user" | "agent-created";

/** What an agent has noted about one skill. */
export interface SkillRecord {
  provenance: Provenance;
  /** For a bundled skill: whether it differs from what was shipped. */
  modified?: boolean | undefined;
  state: string;
  pinned: boolean;
  lastUsedAt?: number | undefined;
  lastChange?: Change | undefined;
}

export interface Change {
  /** It was archived or restored, which changes nothing in it. */
  onlyMoved?: boolean;
  /** `curator` includes the background review. */
  by: string;
  at: number;
}

/** The records that an agent keeps in each of its skills folders, where it also has an `.archive`. */
export interface SkillRecords {
  /** The further folders from which it is set to load skills, and which it never changes. */
  external(home: Home): string[];
  /** The file in which this folder's records are, if it cannot be read. */
  unreadable(root: string): string | undefined;
  /** An external skill is the user's, whatever the records say of its name. */
  open(root: string): (name: string, folder: string, external: boolean) => SkillRecord;
  /** Brings the records in line with where a skill is. Returns warnings. */
  noteState(root: string, skill: string, state: string): string[];
  /** Runs `move` under the agent's own lock, and notes what that did to the folders. Returns warnings. */
  noteMove(root: string, skill: string, state: string, folders: string[], move: () => void): string[];
}
