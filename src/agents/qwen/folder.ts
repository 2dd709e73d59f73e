import type { Home } from "../../store/settings/home";
import { moved } from "../kit/folders";

export function qwenFolder(home: Home): string {
  return moved(home, "QWEN_HOME", "~/.qwen");
}

/** Where it keeps its sessions. */
export function runtimeFolder(home: Home): string {
  return moved(home, "QWEN_RUNTIME_DIR", qwenFolder(home));
}
