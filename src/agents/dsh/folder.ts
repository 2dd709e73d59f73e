import type { Home } from "../../store/settings/home";
import { moved } from "../kit/folders";

export function dshFolder(home: Home): string {
  return moved(home, "DSH_HOME", "~/.dsh");
}
