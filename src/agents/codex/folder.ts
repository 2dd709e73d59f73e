import type { Home } from "../../store/settings/home";
import { moved } from "../kit/folders";

export function codexFolder(home: Home): string {
  return moved(home, "CODEX_HOME", "~/.codex");
}
