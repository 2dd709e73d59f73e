import { REFUSED, UNFINISHED, type CallResult, type ToolKind } from "../../brake/call";
import { asObject, asString } from "../../system/json";
import { ofKind, type Description, type Tool, type Tools } from "../kit/tools";

/** An edit's `instruction` is the model's comment on it. */
const EDIT: Tool = { kind: "edit", args: { description: "instruction" } };

export const TOOLS: Tools = {
  run_shell_command: { kind: "shell" },
  replace: EDIT,
  write_file: EDIT,
  ...ofKind("search", "glob", "grep_search", "search_file_content", "google_web_search"),
  ...ofKind("read", "read_*", "list_*", "web_fetch", "get_internal_docs"),
  // A list of tasks and a topic change nothing that a command could notice.
  ...ofKind("read", "write_todos", "update_topic", "tracker_*"),
  read_file: { kind: "read", readsFile: true },
  activate_skill: { kind: "read", skillArgument: "name" },
  save_memory: { kind: "other", watched: true },
  ask_user: { kind: "other", user: "asks" },
};

/** The lines that follow a command's output. The process ids in them differ each time. */
const TRAILER = /(?:\nExit Code: (\S+))?(?:\nSignal: (\S+))?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?$/;
const TRAILER_LENGTH = 2000;
const CANCELLED = /^(?:Command was cancelled by user|\[Operation Cancelled\])/;
const DENIED = /^Tool execution (?:blocked|denied|for)/;

/** The words in a string, a part, or a list of those. */
export function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).filter(Boolean).join("\n");
  return asString(content) ?? asString(asObject(content)?.text) ?? "";
}

/** Without what hooks have added, before or after. */
function withoutHookContext(text: string): string {
  return text.replace(/^\s*<hook_context>[^<]*<\/hook_context>\s*|\n*<hook_context>[^<]*<\/hook_context>$/g, "");
}

function commandOutcome(text: string): CallResult {
  if (text.startsWith("Command was automatically cancelled")) return { ok: false, output: text };
  const [trailer = "", code, signal = "0"] = TRAILER.exec(text.slice(-TRAILER_LENGTH)) ?? [];
  const output = text.slice(0, text.length - trailer.length).replace(/^Output: (?:\(empty\)$)?/, "");
  const exitCode = Number(code) || undefined;
  return { ok: exitCode === undefined && /^(?:0|\(none\))$/.test(signal), exitCode, output };
}

/** A failed command is no error to Gemini CLI: only a line of its result gives the exit code. */
export function outcomeOf(tool: ToolKind, content: unknown, error: string | undefined): CallResult {
  const text = withoutHookContext(error ?? textOf(content)).replace(
    /^<untrusted_context>\n|\n<\/untrusted_context>$/g,
    "",
  );
  if (CANCELLED.test(text)) return UNFINISHED;
  if (DENIED.test(text)) return REFUSED;
  if (error !== undefined) return { ok: false, output: text };
  return tool === "shell" ? commandOutcome(text) : { ok: true, output: text || undefined };
}

/** What the user said to `ask_user`, unless they dismissed it. */
export function replyIn({ toUser, ok, output }: Description & CallResult): string | undefined {
  return toUser && ok && /^\{"answers":\{"/.test(output ?? "") ? output : undefined;
}

/** A prompt's words, and whether a person wrote them. */
export function promptOf(content: unknown): { text: string; human: boolean } {
  const text = withoutHookContext(textOf(content));
  return { text, human: !/^\s*(?:$|\[Agent Brake|System: |<session_context>|<state_snapshot>)/.test(text) };
}
