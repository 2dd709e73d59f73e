import { REFUSED, UNFINISHED, type Call, type CallResult } from "../../brake/call";
import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { describe, ofKind, type Description, type Tools } from "../kit/tools";

export const TOOLS: Tools = {
  // A command's title is the model's comment on it.
  exec: { kind: "shell", args: { description: "title" } },
  ...ofKind("edit", "edit", "write"),
  apply_patch: { kind: "edit", args: { patch: "input" } },
  read: { kind: "read", readsFile: true },
  ...ofKind("search", "web_search", "memory_search", "tool_search"),
  ...ofKind("read", "ls", "web_fetch", "memory_get", "tool_describe", "session_status", "sessions_list"),
  skill_workshop: { kind: "edit", watched: true },
  ask_user: { kind: "other", user: "asks" },
  message: { kind: "other", user: "tells" },
};

const ABORTED = /^(?:Aborted|(?:This |The )?operation was aborted|Skipped due to queued user message)/i;

/** Most tools are reached through one that takes their name. */
function described(name: unknown, args: unknown): Description {
  const { id, args: inner } = asObject(args) ?? {};
  const isWrapped = name === "tool_call" && typeof id === "string";
  return isWrapped ? describe(TOOLS, id.replace(/^.*:/, ""), inner) : describe(TOOLS, asString(name) ?? "", args);
}

/** A command that fails is no error to OpenClaw, unless it could not be started. */
function outcomeOf({ tool }: Description, { text, isError, status, exitCode: code, error }: JsonObject): CallResult {
  const said = asString(text) ?? "";
  if (status === "blocked") return REFUSED;
  if (isError && ABORTED.test(asString(error) ?? said)) return UNFINISHED;
  const failed = isError === true || status === "error";
  if (tool !== "shell") return { ok: !failed, output: (failed ? asString(error) : undefined) ?? said };
  const exitCode = asNumber(code);
  const output = said.replace(/^\(no output\)|\s*\(Command exited with code \d+\)$/g, "");
  return { ok: !failed && !exitCode && status !== "failed", exitCode, output };
}

/** Reads a call with its result, in the form of `resultOf`, and the id of its `response`. */
export function callOf(record: JsonObject): Call {
  const call = described(record.name, record.args);
  return {
    ...call,
    ...outcomeOf(call, record),
    batch: asString(record.response),
    at: asNumber(record.at) ?? Date.now(),
  };
}
