import type { Powers } from "../adapter";

// What every plugin of ours sends to `brake hook`, and gets back. Hermes' plugin says the same in Python.

/** Whose event it is. `session` is the main agent's, also for a subagent. */
export interface Sender {
  session: string;
  subagent?: string | undefined;
  cwd?: string | undefined;
  /** The recurring job that the session is a run of. */
  job?: string | undefined;
  /** Stands for the chat that the session answers in. */
  chat?: string | undefined;
  /** Those who read that chat can reply with `/brake`. */
  has_command?: boolean | undefined;
}

/** Calls are sent as the agent records them. With `can`, the plugin can do more or less with this reply than usual. */
export type PluginEvent = { can?: Powers | undefined } & (
  | { type: "start" }
  /** With `machine`, no person wrote it. */
  | { type: "prompt"; text: string; machine?: boolean }
  | { type: "before-tool"; tool_name: string; tool_input: unknown }
  /** Calls have finished, and the model will be asked only after a later `step`. */
  | { type: "after-tool"; calls: unknown[] }
  /** The model is about to be asked. `calls` are those that no earlier event has reported. */
  | { type: "step"; calls: unknown[]; uninstructed: boolean }
  /** With `mute`, the turn ends whatever the reply. */
  | { type: "turn-end"; text?: string | undefined; mute: boolean }
  | { type: "end" }
  | { type: "fault"; text: string }
);

export interface PluginReply {
  context?: string;
  refuse?: string;
  /** The turn must end. What the model was due meanwhile is kept for it. */
  halt?: string;
  /** Why, in words for a person. */
  notice?: string;
}
