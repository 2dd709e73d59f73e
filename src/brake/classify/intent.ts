import type { Call } from "../call";
import { ownCommandOf } from "../../shell/own-command";
import { operandsOf, roleOf } from "../../shell/role";
import { hasTrait, setOf, SUBCOMMANDS } from "../../shell/programs";
import { commandsOf, type ShellCommand } from "../../shell/commands";

/** What a call is meant to do, judged from its input alone. */
export interface Intent {
  /** Every command of a shell call. */
  commands: ShellCommand[];
  /** The commands that do the call's work, without a `cd` before them or a `tail` after. */
  main: ShellCommand[];
  effect: "read" | "edit" | "run";
  /** It changes files, and may then run something too. */
  edits: boolean;
  /** It waits, as `sleep` does. */
  waits: boolean;
  /** It does nothing at all, as `echo done`. */
  idles?: boolean;
  /** The programs with their first operands, or the tool with its target. Rewording a call does not change it. */
  action: string;
  /** The same for calls of one program or tool, whatever their targets. */
  programs: string;
}

const WAIT_WORDS = setOf("wait await waitfor inotifywait sleep isready");
const MAX_TARGET = 400;

/** Splits a name into words, so that `waitFor`, `wait_agent` and `--wait` all give "wait". */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
}

/** Whether a name means waiting. "Poll" and "watch" count only as its verb, so `create_poll` does not. */
function namesWaiting(name: string): boolean {
  const words = wordsOf(name.split("__").at(-1) ?? name);
  return words[0] === "poll" || words[0] === "watch" || words.some((word) => WAIT_WORDS.has(word));
}

function isWaiting(command: ShellCommand): boolean {
  const { program, args } = command;
  const verbs = args.slice(0, 3);
  // `gh run watch` waits for a job, whereas `npm run watch` starts one.
  const follows =
    hasTrait(command, "usesCloud") && (verbs.includes("watch") || verbs.join(" ").startsWith("rollout status"));
  // `helm install --wait` is a new attempt each time, however long it then waits.
  const onlyWaits = args.includes("--wait") && !args.some((arg) => SUBCOMMANDS.deploy.has(arg));
  const sleeps = args.some((arg) => arg.includes("sleep("));
  return namesWaiting(program) || verbs.includes("wait") || follows || onlyWaits || sleeps;
}

/** Whether a command only prints fixed text, as `echo done` does. */
function onlyPrints(command: ShellCommand): boolean {
  if (command.redirects.length > 0) return false;
  if (hasTrait(command, "prints") || command.program === "exit")
    return !command.args.some((arg) => /\$|%\w+%|\*/.test(arg));
  return /^-[ce] (?:print|console\.log|puts)[( ](["'])[^"']*\1\)?;?$/.test(command.args.join(" "));
}

/** The first word of a tool's input: a path, an address or a pattern. */
export function targetOf({ input }: Call): string {
  const opening = input.slice(0, MAX_TARGET).trim();
  const end = opening.indexOf(" ");
  return end < 0 || opening.startsWith("{") ? opening : opening.slice(0, end);
}

function toolIntent(call: Call): Intent {
  // One tool may start, list and wait for processes, as its `action` says.
  const action = /(?<!\\)"action": ?"(\w+)"/.exec(call.input.slice(0, MAX_TARGET))?.[1] ?? "";
  const waits = call.tool === "other" && (namesWaiting(call.name) || (!call.gui && WAIT_WORDS.has(action)));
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

const TEST_RUN =
  /(?:\b|_|py|unit)(?:tests?|specs?)(?:\b|_)|\b(?:jest|vitest|mocha|rspec|tox|playwright|cypress|ctest|nextest|pester|check|verify)\b/i;

export function isTestRun({ program, args }: ShellCommand): boolean {
  return TEST_RUN.test([program, ...args.slice(0, 3)].join(" ").slice(0, 200));
}

const CHECK_WORDS = setOf(
  "lint typecheck tsc mypy pyright ruff eslint flake pylint clippy vet shellcheck rubocop phpstan validate smoke " +
    "nox hurl bats repro reproduce flaky",
);

const CI_TASK = /^(?:(?:make|just|task|rake|(?:npm|pnpm|yarn|bun) run) ci|(?:(?:ba)?sh )?(?:\S*\/)?ci(?:\.sh)?)(?: |$)/;

/** A task or a script of that name. `npm ci` only installs, and `svn ci` commits. */
function runsCi({ program, args }: ShellCommand): boolean {
  return CI_TASK.test([program, ...args.slice(0, 2)].join(" "));
}

/** Whether a command runs tests, a linter or a type check. */
export function isCheckRun(command: ShellCommand): boolean {
  const words = [command.program, ...command.args.slice(0, 2)].flatMap(wordsOf);
  return isTestRun(command) || runsCi(command) || words.some((word) => CHECK_WORDS.has(word));
}

export function intentOf(call: Call): Intent {
  if (call.tool !== "shell") return toolIntent(call);
  const commands = commandsOf(call.input);
  // Our own commands, and the `|| exit` after a check, are no part of the work.
  const roles = commands.map((command) =>
    ownCommandOf(command) || command.program === "exit" ? undefined : roleOf(command),
  );
  // A command after a pipe only passes the output on, so `| tee log` does not count as an edit.
  const piped = (i: number): boolean => commands[i - 1]?.next === "|";
  const runs = commands.filter((_, i) => roles[i] === "run");
  const changes = commands.filter((_, i) => roles[i] === "edit" && !(piped(i) && roles[i - 1] === "run"));
  const looks = commands.filter((command, i) => roles[i] === "look" && !piped(i) && !hasTrait(command, "incidental"));
  const main = [runs, changes, looks].find((some) => some.length > 0) ?? commands;
  const edits = changes.length > 0;
  const starts = runs.some(({ next, program }) => next === "&" || /^start(?:-process|-job)?$/i.test(program));
  // A `cd` on its own changes where the following calls run.
  const moves = commands.length === 1 && commands.some((command) => hasTrait(command, "moves"));
  return {
    commands,
    main,
    effect: runs.length > 0 || moves || roles.includes("setup") ? "run" : edits ? "edit" : "read",
    edits,
    waits: !edits && !starts && (roles.includes("wait") || (runs.length > 0 && runs.every(isWaiting))),
    idles: commands.length > 0 && commands.every(onlyPrints),
    // An interpreter is identified by the script that it runs.
    programs: main
      .map(({ program, args }) => (args[0] === "-c" || args[0] === "-e" ? `${program} ${args[1] ?? ""}` : program))
      .join("\n"),
    action: main.map((command) => [command.program, ...operandsOf(command).slice(0, 2)].join(" ")).join("\n"),
  };
}
