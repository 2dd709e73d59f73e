import { ownCommandOf, type OwnCommand } from "./own-command";
import { commandsOf } from "./commands";

/** The commands by which a stop is closed or the brake is taken off. They are the user's. */
const USERS_OWN = new Set([
  "answer",
  "continue",
  "stop",
  "halt",
  "ignore",
  "pause",
  "disconnect",
  "trust",
  "dismiss",
  "alerts",
  "plugin-chat",
]);

export function liftsBrake({ verb, subject, options }: OwnCommand, isStopped: (action: string) => boolean): boolean {
  if (subject === undefined && options.some((option) => option === "--help" || option === "-h")) return false;
  if (verb === "pending") return subject === "approve" || subject === "reject";
  if (verb === "approval") return subject === "off";
  if (verb !== "reset") return USERS_OWN.has(verb);
  return options.includes("--all") || (subject !== undefined && isStopped(subject));
}

/** The `brake` commands in this command line by which an agent would lift the brake. */
export function liftingCommandsIn(line: string, isStopped: (action: string) => boolean): OwnCommand[] {
  return commandsOf(line)
    .flatMap((command) => ownCommandOf(command) ?? [])
    .filter((command) => liftsBrake(command, isStopped));
}
