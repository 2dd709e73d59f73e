import type { Command } from "commander";
import { upgradeIfOlder } from "../features/setup/install";
import { openHome } from "../store/settings/home";
import { pruneIfDue } from "../store/sessions/prune";
import { isSandboxed } from "../agents/sandbox";
import { restoreSettings } from "../features/run/loans";
import { warn } from "./output";
import { takeRequests } from "../features/named/take-requests";

/** A hook looks after itself, and the others promise to write nothing. */
const WITHOUT_UPKEEP = new Set(["hook", "replay", "audit", "lint", "lsp"]);
/** These add to the state directory. */
const GROWING = new Set(["record", "observe"]);

/** What the extension does in the background, for those who have only the command. */
export function registerUpkeep(program: Command): void {
  program.hook("preAction", (_, command) => {
    if (WITHOUT_UPKEEP.has(command.name())) return;
    const home = openHome(process.env, { remembers: true });
    if (isSandboxed(home)) return;
    upgradeIfOlder(home, __dirname);
    // A run that lost its power, or its container, could not do this itself.
    restoreSettings(home).forEach(warn);
    takeRequests(home);
    if (GROWING.has(command.name()) && home.config.enabled) pruneIfDue(home);
  });
}
