import { AGENTS } from "../../agents";
import { isOrphaned } from "../../store/installation/connections";
import type { Home } from "../../store/settings/home";

/** An agent may read our standing text with no hook, so it is emptied with the uninstall, and filled with a new install. */
export function settleStandingText(home: Home): void {
  const off = { ...home, config: { ...home.config, enabled: false } };
  for (const { id, hook } of AGENTS) hook?.refreshFiles?.(isOrphaned(home, id) ? off : home);
}
