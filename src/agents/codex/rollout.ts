import { asObject, asString, type JsonObject } from "../../system/json";

// The lines of a Codex transcript, or "rollout", that concern tools.

export type Line = { at: number } &
  /** The model asks for a tool. In code mode that is a script, which may call many. */
  (
    | { type: "request"; id: string; name: string; input: string }
    /** What the model gets back. All the results of one response are written before the next one's requests. */
    | { type: "result"; id: string; output: unknown }
    /** A tool has finished. Only this has a command's exit code. */
    | { type: "item"; id: string; item: JsonObject }
    | { type: "turn" }
  );

export function lineOf(record: JsonObject | undefined): Line | undefined {
  const payload = asObject(record?.payload);
  if (!payload) return undefined;
  const at = Date.parse(asString(record?.timestamp) ?? "");
  const id = asString(payload.call_id) ?? "";
  switch (payload.type) {
    case "function_call":
    case "custom_tool_call": {
      const name = `${asString(payload.namespace) ?? ""}${asString(payload.name) ?? ""}`;
      return { type: "request", at, id, name, input: asString(payload.arguments ?? payload.input) ?? "" };
    }
    case "function_call_output":
    case "custom_tool_call_output":
      return { type: "result", at, id, output: payload.output };
    case "item_completed": {
      const item = asObject(payload.item) ?? {};
      return { type: "item", at, id: asString(item.id) ?? "", item };
    }
    case "exec_command_end":
      return { type: "item", at, id, item: { ...payload, type: "CommandExecution" } };
    case "patch_apply_end": {
      const status = payload.status ?? (payload.success === true ? "completed" : "failed");
      return { type: "item", at, id, item: { ...payload, type: "FileChange", status } };
    }
    case "mcp_tool_call_end": {
      const { Ok: result, Err: message } = asObject(payload.result) ?? {};
      const status = result && !asObject(result)?.isError ? "completed" : "failed";
      const item = { ...asObject(payload.invocation), type: "McpToolCall", status, result, error: { message } };
      return { type: "item", at, id, item };
    }
    case "task_started":
      return { type: "turn", at };
    default:
      return undefined;
  }
}
