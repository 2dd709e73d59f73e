import type { Gui } from "./computer-use/gui";

/** What a tool is for, whatever an agent calls it. */
export type ToolKind = "shell" | "edit" | "read" | "search" | "other";

/** One tool call with its outcome, as a hook, a terminal or a trace reports it. */
export interface Call {
  tool: ToolKind;
  /** The agent's own name for the tool. */
  name: string;
  /** A shell command as typed; otherwise the target first, then the other arguments. */
  input: string;
  /** Where a command ran, if the agent gives that apart from it. */
  folder?: string | undefined;
  /** The raw outcome: a `grep` without a match is `false`. */
  ok: boolean;
  exitCode?: number | undefined;
  /** Absent when it could not be read. Such a call is never taken to have the same output as another. */
  output?: string | undefined;
  /** When it ended, in epoch milliseconds. */
  at: number;
  /** Spent on the model call behind it, where that is known. */
  tokens?: number | undefined;
  /** The same for all the parallel calls of one model response. */
  batch?: string | undefined;
  subagent?: string | undefined;
  /** It was interrupted or refused, by the user or a hook, so its outcome says nothing about the action. */
  cancelled?: boolean | undefined;
  /** Set with `cancelled` when the call was interrupted or is still running, rather than refused. */
  unfinished?: boolean | undefined;
  /** What the agent wrote to the user since its previous call, where that is known. */
  said?: string | undefined;
  /** The tool is the agent's way to ask the user something, or to tell them. */
  toUser?: "asks" | "tells" | undefined;
  /** Set for computer use: screenshots, clicks and keys. */
  gui?: Gui | undefined;
}

/** How a call went. */
export type CallResult = Pick<Call, "ok" | "exitCode" | "output" | "cancelled" | "unfinished">;

export const UNFINISHED: CallResult = { ok: false, cancelled: true, unfinished: true };
export const REFUSED: CallResult = { ok: false, cancelled: true };
