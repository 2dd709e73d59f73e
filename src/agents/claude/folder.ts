import type { Home } from "../../store/settings/home";
import { moved } from "../kit/folders";

export function claudeFolder(home: Home): string {
  return moved(home, "CLAUDE_CONFIG_DIR", "~/.claude");
}
