import type { Call } from "../call";
import { ownCommandOf } from "../../shell/own-command";
import { operandsOf, roleOf } from "../../shell/role";
import { hasTrait, SUBCOMMANDS } from "../../shell/programs";
import { commandsOf, type ShellCommand } from "../../shell/commands";

/** What a call is meant to do, judged from its input alone. */
export interface Intent {
  /** Every command of a shell call. */
  commands: ShellCommand[];
  /** Those that the call is for: without the `cd` before them, or the `tail` after. */
  main: ShellCommand[];
  effect: "read" | "edit" | "run";
  /** It changes files, and may then run something too. */
  edits: boolean;
  /** It lets time pass. */
  waits: boolean;
  /** The same for rewordings: the programs with their first operands, or the tool with its target. */
  action: string;
  /** The same for calls of one program or tool, whatever their targets. */
  programs: string;
}

const MAX_TARGET = 400;

/** `waitFor`, `wait_agent` and `--wait` all hold the word "wait". */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
}

function namesWaiting(name: string): boolean {
  return /wait|sleep|poll|watch|isready/i.test(name);
}

function isWaiting(command: ShellCommand): boolean {
  const named = [command.program, ...command.args.slice(0, 2).filter((arg) => arg === "wait" || arg === "watch")];
  const sleeps = command.args.some((arg) => arg.includes("sleep("));
  // `helm install --wait` is a new attempt each time, however long it then waits.
  const onlyWaits = command.args.includes("--wait") && !command.args.some((arg) => SUBCOMMANDS.deploy.has(arg));
  return sleeps || named.some(namesWaiting) || onlyWaits || command.args.includes("rollout");
}

/** The first word of a tool's input: a path, an address or a pattern. */
export function targetOf({ input }: Call): string {
  const opening = input.slice(0, MAX_TARGET).trim();
  const end = opening.indexOf(" ");
  return end < 0 || opening.startsWith("{") ? opening : opening.slice(0, end);
}

function toolIntent(call: Call): Intent {
  const waits = call.tool === "other" && namesWaiting(call.name);
  const looks = call.gui
    ? call.gui.action === "look"
    : waits || call.tool !== "other" || /(?:^|_)(?:get|list|read|search|view|fetch)|fetch|search|todo/i.test(call.name);
  const edits = call.tool === "edit";
  const effect = edits ? "edit" : looks ? "read" : "run";
  return {
    commands: [],
    main: [],
    effect,
    edits,
    waits,
    programs: call.name,
    action: edits ? targetOf(call) : `${call.name} ${targetOf(call)}`,
  };
}

export function intentOf(call: Call): Intent {
  if (call.tool !== "shell") return toolIntent(call);
  const commands = commandsOf(call.input);
  // Our own commands, and the `|| exit` after a check, are no part of the work.
  const roles = commands.map((command) =>
    ownCommandOf(command) || command.program === "exit" ? undefined : roleOf(command),
  );
  // What a pipe ends in only shows the output, so `| tee log` is no edit.
  const piped = (i: number): boolean => commands[i - 1]?.next === "|";
  const runs = commands.filter((_, i) => roles[i] === "run");
  const changes = commands.filter((_, i) => roles[i] === "edit" && !(piped(i) && roles[i - 1] === "run"));
  const looks = commands.filter((command, i) => roles[i] === "look" && !piped(i) && !hasTrait(command, "incidental"));
  const main = [runs, changes, looks].find((some) => some.length > 0) ?? commands;
  const edits = changes.length > 0;
  const starts = runs.some(({ next }) => next === "&");
  // A `cd` on its own is for the calls after it, which then run somewhere else.
  const moves = commands.length === 1 && commands[0]?.program === "cd";
  return {
    commands,
    main,
    effect: runs.length > 0 || moves || roles.includes("setup") ? "run" : edits ? "edit" : "read",
    edits,
    waits: !edits && !starts && (roles.includes("wait") || (runs.length > 0 && runs.every(isWaiting))),
    // An interpreter is whatever script it is given.
    programs: main
      .map(({ program, args }) => (args[0] === "-c" || args[0] === "-e" ? `${program} ${args[1] ?? ""}` : program))
      .join("\n"),
    action: main.map((command) => [command.program, ...operandsOf(command).slice(0, 2)].join(" ")).join("\n"),
  };
}
