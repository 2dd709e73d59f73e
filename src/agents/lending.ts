import type { Home } from "../store/settings/home";
import type { Connector } from "./connector";

/** A change to an agent's settings, which `brake run` makes if it must, and undoes when it ends. */
export interface Change {
  isMade(home: Home): boolean;
  make(home: Home): void;
  undo(home: Home): void;
  /** `brake connect` makes it too, so it stays if the user connects the agent meanwhile. */
  isConnection?: boolean;
}

/**
 * How `brake run` gives an agent our hooks for one run. The first way that can be taken is used: `variable`, `flags`,
 * `changes`. An agent that describes none is connected for as long as the run lasts.
 */
export interface Lending {
  /**
   * A variable that makes the agent load our hooks beside its own settings. `files` are written into `folder`, and the
   * variable names `entry` there, or else the folder.
   */
  variable?: { name: string; entry?: string; files(home: Home, folder: string): Record<string, string> };
  /** The agent's arguments with ours among them, for a command that starts it directly. With `waits`, a hold may be long. */
  flags?(home: Home, args: string[], waits: boolean): string[];
  /** By name, in the order in which they are made. */
  changes?(home: Home): Record<string, Change>;
  /** Why its settings must not be changed now for a script, which may not start this agent at all. */
  whyLeftAlone?(home: Home): string | undefined;
  /** Variables that move its settings, besides those of its `folder`. */
  movedBy?: string[];
  /** For an agent that may keep variables from its hooks: a prefix that it always lets through. */
  keptPrefix?: string;
}

export function connection(connector: Connector): Change {
  return {
    isConnection: true,
    isMade: (home) => connector.isConnected(home),
    make: (home) => void connector.connect(home, {}),
    undo: (home) => void connector.disconnect(home),
  };
}
