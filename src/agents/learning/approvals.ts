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

/** What approving would do to one file. */
export interface Proposal {
  file: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

export const SWITCH_NAMES = ["memory", "skills", "scan"] as const;
export type Switch = (typeof SWITCH_NAMES)[number];

/** An agent's way to keep what it learns waiting until the user approves it. */
export interface Approvals {
  /** Cheap enough to ask for every second. */
  files(home: Home): string[];
  /** The oldest first, which is the order in which they build on each other. */
  staged(home: Home): Staged[];
  /** `edited` is the whole file as the user wants it. `check` throws if the agent itself would refuse the write. */
  propose(staged: Staged, edited?: string): Proposal & Pick<Write, "is"> & { check: (dangerous: boolean) => void };
  /** Under the agent's own lock, runs `prepare` and then the write that it returns, and keeps the records. Returns warnings. */
  apply(staged: Staged, prepare: () => () => void, nameOf: (folder: string) => string): string[];
  /** What to type in the agent's own chat instead. */
  command(staged: Staged): string;
  /** The agent's own name for a switch. */
  settingOf(name: Switch): string;
  switches(home: Home): Record<Switch, boolean>;
  /** This is the user's own choice, so `disconnect` does not undo it. */
  setSwitches(home: Home, wanted: Partial<Record<Switch, boolean>>): void;
}
