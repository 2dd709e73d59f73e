import { refreshStandingText, standingFile } from "../../agents/claude/standing-text";
import { isOrphaned } from "../../store/installation/connections";
import { modifiedAt } from "../../system/files";
import type { Home } from "../../store/settings/home";

/** Claude Code reads our standing text with no hook, so it is emptied with the uninstall, and filled with a new install. */
export function settleStandingText(home: Home): void {
  if (modifiedAt(standingFile(home)) === undefined) return;
  refreshStandingText(isOrphaned(home, "claude") ? { ...home, config: { ...home.config, enabled: false } } : home);
}
