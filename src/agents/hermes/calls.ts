import type { Call, ToolKind } from "../../brake/call";
import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { described, type Description } from "../kit/tool-input";

const KINDS: Readonly<Partial<Record<ToolKind, RegExp>>> = {
  shell: /^terminal$/,
  edit: /^(?:write_file|patch|skill_manage)$/,
  // A list of tasks and a memory change nothing that a command could notice.
  read: /^(?:read_file|web_extract|skill_view|skills_list|todo(?:_list)?|memory|browser_(?:snapshot|vision|get_images))$/,
  search: /^(?:search_files|web_search|session_search)$/,
};

export function describeCall(name: string, args: unknown): Description {
  const tool = (Object.keys(KINDS) as ToolKind[]).find((kind) => KINDS[kind]?.test(name)) ?? "other";
  return described(tool, name, args);
}

/** It never ran, or the user ended it. */
function isCancelled(status: unknown, fields: JsonObject): boolean {
  const refused = fields.exit_code === -1 && (fields.status === "blocked" || fields.status === "pending_approval");
  const interrupted = fields.exit_code === 130 || fields.status === "interrupted";
  return status === "blocked" || status === "cancelled" || refused || interrupted;
}

/**
 * Hermes' own `status` calls a result an error if the word stands anywhere near its start, so where the result is an
 * object its fields decide.
 */
export function outcomeOf(
  tool: ToolKind,
  result: unknown,
  status?: unknown,
): Pick<Call, "ok" | "exitCode" | "output" | "cancelled"> {
  const text = asString(result);
  const fields = asObject(text === undefined ? result : parseJson(text));
  const cancelled = isCancelled(status, fields ?? {});
  if (!fields) {
    const failed = status === "timeout" || (status !== "ok" && /^(?:\[TOOL_ERROR\]|Error\b)/.test(text ?? ""));
    return { ok: !failed, output: text, cancelled };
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
  return { ok: !failed, exitCode, output, cancelled };
}
