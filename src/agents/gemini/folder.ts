import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { moved } from "../kit/folders";

export function geminiFolder(home: Home): string {
  return join(moved(home, "GEMINI_CLI_HOME", "~"), ".gemini");
}
