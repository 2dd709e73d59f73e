import { dirname } from "node:path";
import type { Home } from "../../store/settings/home";
import type { Adapter } from "../adapter";
import type { Connector, Diagnosis } from "../connector";
import { HookFile, type Handler } from "./hook-file";
import { hookLines, hookShell, openingCommand, type HookLine } from "./hook-line";
import { removeIfEmpty } from "./user-files";

/** The agent shows this while the hook runs: for an instant as a rule, and for as long as it is held. */
const HELD = "Agent Brake: if held here, answer in VS Code or `brake watch`, or press Esc and type";

/** A hook as Claude Code lists it. */
export function usualHandler({ command, holds, seconds }: HookLine): Handler {
  return { type: "command", command, ...(seconds && { timeout: seconds }), ...(holds && { statusMessage: HELD }) };
}

export const HOOK_NAME = "agent-brake";

/** A hook as Gemini CLI lists it: with a name, and a timeout in milliseconds. */
export function namedHandler({ command, seconds }: HookLine): Handler {
  return { type: "command", name: HOOK_NAME, command, ...(seconds && { timeout: seconds * 1000 }) };
}

interface JsonHooks {
  agent: string;
  file: (home: Home) => string;
  /** Its table of events decides which hooks are installed, and how long each may take. */
  adapter: Adapter;
  /** For an agent that lists a hook otherwise than Claude Code does. */
  handler?: (line: HookLine, home: Home) => Handler;
  /** The shell in which it runs hooks outside Windows, if that is not /bin/sh. */
  posixShell?: (home: Home) => string | undefined;
  notices?: () => string[];
  /** In place of `hooks.install` and `hooks.uninstall`, for an agent that needs more than that. They return what to tell the user. */
  install?: (home: Home, hooks: HookFile) => string[];
  uninstall?: (home: Home, hooks: HookFile) => string[];
  diagnose: (home: Home, hooks: HookFile, cwd: string) => Diagnosis[];
}

/** The connector of an agent that lists its hooks in a JSON file. */
export function jsonHookConnector(options: JsonHooks): Connector & { hooksOf(home: Home): HookFile } {
  const { agent, file, adapter, handler = usualHandler, notices, install, uninstall, diagnose } = options;
  const [opening = ""] = Object.keys(adapter.events);
  const handlers = (home: Home): Record<string, Handler> =>
    Object.fromEntries(
      hookLines(home, agent, adapter).map((line) => {
        const command = line.event === opening ? openingCommand(home, agent) : line.command;
        return [line.event, handler({ ...line, command }, home)];
      }),
    );
  const hooksOf = (home: Home): HookFile => new HookFile(home, agent, file(home), handlers(home));
  return {
    program: agent,
    hooksOf,
    isConnected: (home) => hooksOf(home).isInstalled(),
    connect: (home) => ({
      notes: install?.(home, hooksOf(home)) ?? hooksOf(home).install(),
      notices: notices?.() ?? [],
    }),
    disconnect(home) {
      const notes = uninstall?.(home, hooksOf(home)) ?? hooksOf(home).uninstall();
      removeIfEmpty(dirname(file(home)));
      return { notes };
    },
    diagnose: (home, cwd) => [...hooksOf(home).diagnose(), ...diagnose(home, hooksOf(home), cwd)],
    probe: (home, session) => ({
      command: hooksOf(home).commandFor(opening),
      shell: hookShell(home, options.posixShell?.(home)),
      payload: { hook_event_name: opening, session_id: session },
    }),
  };
}
