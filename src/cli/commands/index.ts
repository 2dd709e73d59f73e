/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-return -- each is loaded when it is called */
import type { Command } from "commander";
import { t } from "../../text/l10n";

interface CommandFile {
  /** The commands that it registers, with their aliases. */
  names: string[];
  load: () => { register: (program: Command) => void };
}

/** By task, in the order that `--help` lists them. */
const GROUPS: { heading: () => string; files: CommandFile[] }[] = [
  {
    heading: () => t("Every day:"),
    files: [
      { names: ["status", "watch"], load: () => require("./status") },
      { names: ["report"], load: () => require("./report") },
      { names: ["answer", "continue", "stop", "halt"], load: () => require("./stops") },
      { names: ["dismiss"], load: () => require("./dismiss") },
      { names: ["pause", "resume"], load: () => require("./pause") },
    ],
  },
  {
    heading: () => t("Set up:"),
    files: [
      { names: ["demo"], load: () => require("./demo") },
      { names: ["connect", "disconnect"], load: () => require("./connect") },
      { names: ["alerts"], load: () => require("./alerts") },
      { names: ["run", "run-guard"], load: () => require("./run") },
      { names: ["doctor"], load: () => require("./doctor") },
      { names: ["trust"], load: () => require("./trust") },
    ],
  },
  {
    heading: () => t("See what happened:"),
    files: [
      { names: ["usage"], load: () => require("./usage") },
      { names: ["audit"], load: () => require("./audit") },
      { names: ["explain"], load: () => require("./explain") },
      { names: ["log"], load: () => require("./log") },
      { names: ["replay"], load: () => require("./replay") },
    ],
  },
  {
    heading: () => t("Handle a stop for good:"),
    files: [
      { names: ["ignore"], load: () => require("./ignore") },
      { names: ["remedies"], load: () => require("./remedies") },
    ],
  },
  {
    heading: () => t("Skills and memories:"),
    files: [
      { names: ["lint"], load: () => require("./lint") },
      { names: ["skills"], load: () => require("./skills") },
      { names: ["pending", "approval"], load: () => require("./pending") },
    ],
  },
  {
    heading: () => t("In your own scripts:"),
    files: [
      { names: ["stopped"], load: () => require("./stopped") },
      { names: ["record", "check", "reset"], load: () => require("./named") },
      { names: ["observe"], load: () => require("./observe") },
    ],
  },
  {
    heading: () => t("Called by agents and editors:"),
    files: [
      { names: ["hook", "context"], load: () => require("./hook") },
      { names: ["lsp"], load: () => require("./lsp") },
      { names: ["plugin-chat"], load: () => require("./plugin-chat") },
    ],
  },
];

export const COMMAND_FILES = GROUPS.flatMap(({ files }) => files);

/** Loads only the file of the command that is called. For the help, or to suggest a command, it takes them all. */
export function registerCommands(program: Command, firstWord?: string): void {
  if (firstWord === "--version") return;
  const called = COMMAND_FILES.find(({ names }) => names.some((name) => name === firstWord));
  if (called) {
    called.load().register(program);
    return;
  }
  for (const { heading, files } of GROUPS) {
    program.commandsGroup(heading());
    for (const { load } of files) load().register(program);
  }
  program.commandsGroup(t("Every day:")).helpCommand(true);
}
