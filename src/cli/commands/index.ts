/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-return -- each is loaded when it is called */
import type { Command } from "commander";

interface CommandFile {
  /** The commands that it registers, with their aliases. */
  names: string[];
  load: () => { register: (program: Command) => void };
}

/** In the order that `--help` lists them. */
export const COMMAND_FILES: readonly CommandFile[] = [
  { names: ["demo"], load: () => require("./demo") },
  { names: ["report"], load: () => require("./report") },
  { names: ["audit"], load: () => require("./audit") },
  { names: ["usage"], load: () => require("./usage") },
  { names: ["connect", "disconnect"], load: () => require("./connect") },
  { names: ["doctor"], load: () => require("./doctor") },
  { names: ["run", "run-guard"], load: () => require("./run") },
  { names: ["status", "context", "watch"], load: () => require("./status") },
  { names: ["answer", "continue", "stop", "halt"], load: () => require("./stops") },
  { names: ["remedies"], load: () => require("./remedies") },
  { names: ["alerts"], load: () => require("./alerts") },
  { names: ["dismiss"], load: () => require("./dismiss") },
  { names: ["stopped"], load: () => require("./stopped") },
  { names: ["ignore"], load: () => require("./ignore") },
  { names: ["trust"], load: () => require("./trust") },
  { names: ["pause", "resume"], load: () => require("./pause") },
  { names: ["log"], load: () => require("./log") },
  { names: ["explain"], load: () => require("./explain") },
  { names: ["replay"], load: () => require("./replay") },
  { names: ["record", "check", "reset"], load: () => require("./named") },
  { names: ["observe"], load: () => require("./observe") },
  { names: ["skills"], load: () => require("./skills") },
  { names: ["pending", "approval"], load: () => require("./pending") },
  { names: ["lint"], load: () => require("./lint") },
  { names: ["lsp"], load: () => require("./lsp") },
  { names: ["hook"], load: () => require("./hook") },
  { names: ["plugin-chat", "hermes-chat"], load: () => require("./plugin-chat") },
];

/** Loads only the file of the command that is called. For the help, or to suggest a command, it takes them all. */
export function registerCommands(program: Command, firstWord?: string): void {
  if (firstWord === "--version") return;
  const called = COMMAND_FILES.find(({ names }) => names.some((name) => name === firstWord));
  for (const { load } of called ? [called] : COMMAND_FILES) load().register(program);
}
