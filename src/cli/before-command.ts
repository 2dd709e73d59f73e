import type { Command } from "commander";
import { isSandboxed } from "../agents/sandbox";
import { takeRequests } from "../features/named/take-requests";
import { restoreSettings } from "../features/run/loans";
import { upgradeIfOlder } from "../features/setup/install";
import { refuseAgent } from "../features/stops/caller";
import { pruneIfDue } from "../store/sessions/prune";
import { openHome } from "../store/settings/home";
import { warn } from "./output";

/** A hook looks after itself, and the others promise to write nothing. */
const WITHOUT_UPKEEP = new Set(["hook", "replay", "audit", "lint", "lsp"]);
/** These add to the state directory. */
const GROWING = new Set(["record", "observe"]);

/** A command that lifts the brake is the user's own, so no agent may run it. */
function checkCaller(command: Command): void {
  const group = command.parent?.parent ? [command.parent.name()] : [];
  const [verb = "", subject] = [...group, command.name(), ...command.args];
  refuseAgent(openHome(), { verb, subject, options: command.opts().all ? ["--all"] : [] });
}

/** What the extension does in the background, for those who have only the command. */
function keepUp(command: Command): void {
  const home = openHome(process.env, { remembers: true });
  if (isSandboxed(home)) return;
  upgradeIfOlder(home, __dirname);
  // A run that lost its power, or its container, could not do this itself.
  restoreSettings(home).forEach(warn);
  takeRequests(home);
  if (GROWING.has(command.name()) && home.config.enabled) pruneIfDue(home);
}

export function beforeCommand(command: Command): void {
  checkCaller(command);
  if (!WITHOUT_UPKEEP.has(command.name())) keepUp(command);
}
