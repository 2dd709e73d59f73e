import { REFUSED, UNFINISHED, type Call, type CallResult } from "../../brake/call";
import { asArray, asObject, asString, type JsonObject } from "../../system/json";
import { describe, ofKind, type Tools } from "../kit/tools";

export const TOOLS: Tools = {
  run_shell_command: { kind: "shell", args: { cwd: "directory" } },
  ...ofKind("edit", "edit", "write_file", "notebook_edit"),
  ...ofKind("search", "glob", "grep_search", "web_search", "tool_search"),
  // Keeping a list of tasks changes nothing that a command could notice.
  ...ofKind("read", "list_*", "web_fetch", "lsp", "todo_write", "get_goal"),
  read_file: { kind: "read", readsFile: true },
  monitor: { kind: "other", startsCommand: true },
  skill: { kind: "read", skillArgument: "skill" },
  ask_user_question: { kind: "other", user: "asks" },
};

/** What stands before and after a command's output. The process id differs each time. */
const OPENING = /^Command: [^]*?\nDirectory: .*\nOutput: (?:\(empty\)(?=\n))?/;
const ENDING = /^\nError: ([^]*?)\nExit Code: (\S+)\nSignal: (\S+)/;
const CANCELLED = /^(?:Command was cancelled|\[Operation Cancelled\]|User declined)/;

/** The words in a string, a part, or a list of those. */
export function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).filter(Boolean).join("\n");
  const { text, thought } = asObject(content) ?? {};
  return asString(content) ?? (thought ? undefined : asString(text)) ?? "";
}

/** What each part of a message has under this key, such as `functionCall`. */
export function partsWith(parts: unknown, key: string): JsonObject[] {
  return asArray(parts)
    .map((part) => asObject(asObject(part)?.[key]))
    .filter((found) => found !== undefined);
}

function commandOutcome(text: string): CallResult | undefined {
  const opening = OPENING.exec(text)?.[0];
  const end = text.lastIndexOf("\nError: ", text.lastIndexOf("\nExit Code: "));
  const [, error, code, signal] = ENDING.exec(text.slice(Math.max(0, end))) ?? [];
  if (opening === undefined || error === undefined) return undefined;
  const output = [text.slice(opening.length, end), error].filter((part) => part && part !== "(none)").join("\n");
  const exitCode = Number(code) || undefined;
  const ok = exitCode === undefined && signal === "(none)" && error === "(none)";
  // Qwen Code stops reading when a command exits, so on a busy machine it loses what a quick one has printed.
  return { ok, exitCode, output: ok || output ? output : undefined };
}

/** A finished call, from its `output` or its `error` as the model gets them. */
export function callOf(name: unknown, args: unknown, { output, error }: JsonObject): Call {
  const call = { ...describe(TOOLS, asString(name) ?? "", args), at: Date.now() };
  const text = textOf(error ?? output);
  if (CANCELLED.test(text)) return { ...call, ...UNFINISHED };
  if (error !== undefined && text.startsWith("[Agent Brake")) return { ...call, ...REFUSED };
  const ofCommand = call.tool === "shell" ? commandOutcome(text) : undefined;
  // A transcript has our hint after the result.
  const own = text.replace(/\n+\[Agent Brake[^]*/, "");
  return { ...call, ...(ofCommand ?? { ok: error === undefined, output: own || undefined }) };
}
