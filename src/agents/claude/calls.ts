import type { CallResult, ToolKind } from "../../brake/call";
import { asArray, asObject, asString } from "../../system/json";
import { delegating, ofKind, type Tools } from "../kit/tools";

export const TOOLS: Tools = {
  ...ofKind("shell", "Bash", "PowerShell"),
  ...ofKind("edit", "Edit", "MultiEdit", "NotebookEdit", "Write"),
  ...ofKind("search", "Glob", "Grep", "WebSearch", "ToolSearch"),
  // Keeping a list of tasks changes nothing that a command could notice.
  ...ofKind("read", "WebFetch", "TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet"),
  ...delegating("Agent", "Task"),
  Read: { kind: "read", readsFile: true },
  Monitor: { kind: "other", startsCommand: true },
  Skill: { kind: "other", skillArgument: "skill" },
  AskUserQuestion: { kind: "other", user: "asks" },
};

/** A call that never ran: the user or a hook refused it, or it was dropped with the rest of its step. */
const CANCELLED =
  /^(?:<tool_use_error>)?(?:The user doesn't want|\[Request interrupted|(?:Hook )?PreToolUse:|\[Agent Brake|Cancelled: |Sibling tool call|Permission (?:to use|for this)|Claude requested permissions)/;

const KILLED_BY_USER = /^Exit code \d+\s+\[Request interrupted by user/;

function textOf(response: unknown): string | undefined {
  if (!Array.isArray(response)) return typeof response === "object" ? JSON.stringify(response) : asString(response);
  return asArray(response)
    .map((block) => asString(asObject(block)?.text) ?? JSON.stringify(block))
    .join("\n");
}

/** A step's results carry no error flag: a failed command opens with its exit code, and a rejected call with a tag. */
export function outcomeOf(tool: ToolKind, response: unknown): CallResult {
  const text = textOf(response);
  if (text === undefined) return { ok: true };
  if (CANCELLED.test(text) || KILLED_BY_USER.test(text)) return { ok: false, cancelled: true, output: text };
  if (text.startsWith("<tool_use_error>")) return { ok: false, output: text.replace(/<\/?tool_use_error>/g, "") };
  const exit = tool === "shell" ? /^Exit code (\d+)(?:\n|$)/.exec(text) : null;
  if (exit) return { ok: false, exitCode: Number(exit[1]), output: text.slice(exit[0].length) };
  return { ok: true, output: text === "(Bash completed with no output)" ? "" : text };
}
