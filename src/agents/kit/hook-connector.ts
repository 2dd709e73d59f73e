import { dirname } from "node:path";
import type { Home } from "../../store/settings/home";
import type { JsonObject } from "../../system/json";
import type { Connector, Diagnosis } from "../connector";
import { HookFile, type Handler } from "./hook-file";
import { hookCommand, hookShell } from "./hook-line";
import { removeIfEmpty } from "./user-files";

/** Longer than any hold, which ends by itself. */
export const HOLD_SECONDS = 86_400;
/** The agent shows this while the hook runs: for an instant as a rule, and for as long as it is held. */
const HELD = "Agent Brake: if held here, answer in VS Code or `brake watch`, or press Esc and type";

/** The usual handlers: one that returns at once, one that may hold the agent, and the one before a tool call. */
export function usualHandlers(home: Home, agent: string): Record<"plain" | "holding" | "gate", Handler> {
  const plain: Handler = { type: "command", command: hookCommand(home, agent) };
  const holding = { ...plain, timeout: HOLD_SECONDS, statusMessage: HELD };
  return { plain, holding, gate: { ...holding, command: hookCommand(home, agent, true) } };
}

interface JsonHooks {
  agent: string;
  file: (home: Home) => string;
  handlers: (home: Home) => Record<string, Handler>;
  /** The event that the doctor sends, with what its payload needs besides the session. */
  probe: { event: string; payload: JsonObject };
  /** The shell in which it runs hooks outside Windows, if that is not /bin/sh. */
  posixShell?: (home: Home) => string | undefined;
  notices?: string[];
  /** In place of `hooks.install` and `hooks.uninstall`, for an agent that needs more than that. They return what to tell the user. */
  install?: (home: Home, hooks: HookFile) => string[];
  uninstall?: (home: Home, hooks: HookFile) => string[];
  diagnose: (home: Home, hooks: HookFile, cwd: string) => Diagnosis[];
}

/** The connector of an agent that lists its hooks in a JSON file. */
export function jsonHookConnector(options: JsonHooks): Connector {
  const { agent, file, handlers, probe, notices = [], install, uninstall, diagnose } = options;
  const hooksOf = (home: Home): HookFile => new HookFile(home, agent, file(home), handlers(home));
  return {
    program: agent,
    isConnected: (home) => hooksOf(home).isInstalled(),
    connect: (home) => ({ notes: install?.(home, hooksOf(home)) ?? hooksOf(home).install(), notices }),
    disconnect(home) {
      const notes = uninstall?.(home, hooksOf(home)) ?? hooksOf(home).uninstall();
      removeIfEmpty(dirname(file(home)));
      return { notes };
    },
    diagnose: (home, cwd) => [...hooksOf(home).diagnose(), ...diagnose(home, hooksOf(home), cwd)],
    probe: (home, session) => ({
      command: hooksOf(home).commandFor(probe.event),
      shell: hookShell(home, options.posixShell?.(home)),
      payload: { hook_event_name: probe.event, ...probe.payload, session_id: session },
    }),
  };
}
