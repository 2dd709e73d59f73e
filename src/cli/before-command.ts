import type { Command } from "commander";
import { callersIn } from "../agents/caller";
import { isSandboxed } from "../agents/sandbox";
import { takeRequests } from "../features/named/take-requests";
import { restoreSettings } from "../features/run/loans";
import { upgradeIfOlder } from "../features/setup/install";
import { refuseAgent } from "../features/stops/caller";
import { pruneIfDue } from "../store/sessions/prune";
import { openHome } from "../store/settings/home";
import { useLanguage } from "../system/language";
import { warn } from "./output";

/** A hook looks after itself, and the others promise to write nothing. */
const WITHOUT_UPKEEP = new Set(["hook", "replay", "audit", "lint", "lsp"]);
/** These add to the state directory. */
const GROWING = new Set(["record", "observe"]);
/** Agents and programs read what these print. */
const FOR_PROGRAMS = new Set(["hook", "observe", "record", "check", "context"]);

/** What a model or a program reads is English, whatever the locale. */
function isReadByPerson(command: Command): boolean {
  const { json, format } = command.opts();
  if (json || format === "json" || format === "sarif" || FOR_PROGRAMS.has(command.name())) return false;
  // A plugin runs inside an agent, and passes our reply on to the user.
  return command.name() === "plugin-chat" || callersIn(process.env).length === 0;
}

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
  if (!isReadByPerson(command)) useLanguage("en");
  checkCaller(command);
  if (!WITHOUT_UPKEEP.has(command.name())) keepUp(command);
}
