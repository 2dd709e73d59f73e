import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { moved } from "../kit/folders";

// OpenCode uses these folders on every platform.

export function configFolder(home: Home): string {
  return join(moved(home, "XDG_CONFIG_HOME", "~/.config"), "opencode");
}

export function dataFolder(home: Home): string {
  return join(moved(home, "XDG_DATA_HOME", "~/.local/share"), "opencode");
}
