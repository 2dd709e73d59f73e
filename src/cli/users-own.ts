import type { Command } from "commander";
import { refuseAgent } from "../features/stops/caller";
import { openHome } from "../store/settings/home";

/** Has every command that lifts the brake check first that no agent runs it. */
export function registerUsersOwn(program: Command): void {
  program.hook("preAction", (_, command) => {
    const group = command.parent === program ? undefined : command.parent;
    const [verb = "", subject] = [...(group ? [group.name()] : []), command.name(), ...command.args];
    refuseAgent(openHome(), { verb, subject, options: command.opts().all ? ["--all"] : [] });
  });
}
