import type { Home } from "../../store/settings/home";
import type { JsonObject } from "../../system/json";
import type { Write } from "./writes";

/** A write that an agent has staged for the user's approval. */
export interface Staged {
  /** The name of its file. */
  id: string;
  file: string;
  /** The agent's folder, in which it was staged. */
  owner: string;
  subsystem: "memory" | "skills";
  summary: string;
  origin: string;
  createdAt: number;
  /** The later of `createdAt` and the file's own time. A target written after this has changed since. */
  stagedAt: number;
  /** Absent when the record cannot be read. */
  payload: JsonObject | undefined;
}

/** One part of a staged write, in the agent's own words. */
export interface Operation {
  action: string;
  skill: string | undefined;
  /** Within the skill. */
  path: string | undefined;
  oldText: string | undefined;
  newText: string | undefined;
}

/** What approving would do to one file. */
export interface Proposal extends Write {
  /** The file is to go, and `after` is empty. */
  removes?: boolean;
  /** It does not say what it expects to find there, so it would wipe out a later change. */
  isBlind?: boolean;
  /** For a file of a skill: its folder, and the first action on the file. `delete` is that of the whole skill. */
  folder?: string;
  action?: string;
}

export const SWITCH_NAMES = ["memory", "skills", "scan"] as const;
export type Switch = (typeof SWITCH_NAMES)[number];

/** An agent's way to keep what it learns waiting until the user approves it. */
export interface Approvals {
  /** Cheap enough to ask for every second. */
  files(home: Home): string[];
  /** Where those files appear. The folders need not exist. */
  folders(home: Home): string[];
  /** The oldest first, which is the order in which they build on each other. */
  staged(home: Home): Staged[];
  /** Stages what a background review's call would write. False if the tool is not one whose writes can be staged. */
  stage(home: Home, tool: string, args: JsonObject): boolean;
  operations(staged: Staged): Operation[];
  /** One for each file, and at least one. Throws with the reason why the write does not fit the files. */
  propose(staged: Staged): Proposal[];
  /** Throws if the agent itself would refuse this result. */
  check(staged: Staged, proposals: Proposal[], dangerous: boolean): void;
  /** Runs `work` under the agent's own lock on the write's targets. */
  locked<T>(staged: Staged, work: () => T): T;
  /** Runs `write`, and notes it in the agent's records. Returns warnings. */
  recorded(staged: Staged, proposals: Proposal[], write: () => void, nameOf: (folder: string) => string): string[];
  /** A memory's text as its entries, and back. */
  entries: { of(text: string): string[]; join(entries: string[]): string };
  /** What to type in the agent's own chat instead. */
  command(staged: Staged): string;
  /** The agent's own name for a switch. */
  settingOf(name: Switch): string;
  switches(home: Home): Record<Switch, boolean>;
  /** This is the user's own choice, so `disconnect` does not undo it. */
  setSwitches(home: Home, wanted: Partial<Record<Switch, boolean>>): void;
}
