import type { CallResult, ToolKind } from "../../brake/call";
import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { delegating, ofKind, type Tools } from "../kit/tools";

export const TOOLS: Tools = {
  terminal: { kind: "shell" },
  ...ofKind("edit", "write_file", "patch"),
  // Its history has these for a turn that it handed to Codex.
  exec_command: { kind: "shell" },
  apply_patch: { kind: "edit" },
  ...ofKind("search", "search_files", "web_search", "session_search"),
  ...ofKind("read", "web_extract", "skills_list", "browser_snapshot", "browser_vision", "browser_get_images"),
  // A list of tasks and a memory change nothing that a command could notice.
  ...ofKind("read", "todo", "todo_list"),
  memory: { kind: "read", watched: true },
  read_file: { kind: "read", readsFile: true },
  skill_view: { kind: "read", skillArgument: "name" },
  skill_manage: { kind: "edit", watched: true },
  computer_use: { kind: "other", watched: true },
  ...delegating("delegate_task"),
  clarify: { kind: "other", user: "asks" },
  send_message: { kind: "other", user: "tells" },
};

/** It never ran, or the user ended it. */
function cancellationOf(status: unknown, fields: JsonObject): Partial<CallResult> {
  const refused = fields.exit_code === -1 && (fields.status === "blocked" || fields.status === "pending_approval");
  const interrupted = fields.exit_code === 130 || fields.status === "interrupted";
  if (status === "blocked" || refused) return { cancelled: true };
  return status === "cancelled" || interrupted ? { cancelled: true, unfinished: true } : { cancelled: false };
}

/**
 * Hermes' own `status` calls a result an error if the word stands anywhere near its start, so where the result is an
 * object its fields decide.
 */
export function outcomeOf(tool: ToolKind, result: unknown, status?: unknown): CallResult {
  const text = asString(result);
  const fields = asObject(text === undefined ? result : parseJson(text));
  const cancellation = cancellationOf(status, fields ?? {});
  if (!fields) {
    const failed = status === "timeout" || (status !== "ok" && /^(?:\[TOOL_ERROR\]|Error\b)/.test(text ?? ""));
    return { ok: !failed, output: text, ...cancellation };
  }
  const error = fields.error ? (asString(fields.error) ?? JSON.stringify(fields.error)) : "";
  const exitCode = tool === "shell" ? asNumber(fields.exit_code) : undefined;
  const failed =
    Boolean(error || exitCode) ||
    status === "timeout" ||
    [fields.success, fields.ok].includes(false) ||
    ["error", "timeout"].includes(asString(fields.status) ?? "");
  const said = [asString(fields.output), error || (failed && asString(fields.message))].filter(Boolean).join("\n");
  const output = tool === "shell" || (failed && said) ? said : (text ?? JSON.stringify(fields));
  return { ok: !failed, exitCode, output, ...cancellation };
}
