import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { moved } from "../kit/folders";

/** OpenCode, or a fork of it. Each names its folders, its program and its variables after its `id`. */
export interface Fork {
  id: string;
  title: string;
  tried: string[];
  /** Its folders in a project, the usual one first. */
  projectFolders: [string, ...string[]];
}

// These folders are the same on every platform.

export function configFolder(home: Home, { id }: Fork): string {
  return join(moved(home, "XDG_CONFIG_HOME", "~/.config"), id);
}

export function dataFolder(home: Home, { id }: Fork): string {
  return join(moved(home, "XDG_DATA_HOME", "~/.local/share"), id);
}

/** Such as `OPENCODE_PURE`. */
export function variableOf({ id }: Fork, name: string): string {
  return `${id.toUpperCase()}_${name}`;
}
