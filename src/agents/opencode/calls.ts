import { UNFINISHED, type Call, type CallResult } from "../../brake/call";
import { asNumber, asObject, asString, valueAt, type JsonObject } from "../../system/json";
import { describe, delegating, ofKind, type Tools } from "../kit/tools";

export const TOOLS: Tools = {
  ...ofKind("shell", "bash", "shell"),
  edit: { kind: "edit", args: { file_path: "filePath", old_string: "oldString", new_string: "newString" } },
  write: { kind: "edit", args: { file_path: "filePath" } },
  apply_patch: { kind: "edit", args: { patch: "patchText" } },
  patch: { kind: "edit", args: { patch: "patchText" } },
  read: { kind: "read", args: { file_path: "filePath" }, readsFile: true },
  ...ofKind("search", "glob", "grep", "list", "websearch", "codesearch"),
  // Keeping a list of tasks changes nothing that a command could notice.
  ...ofKind("read", "webfetch", "lsp", "todowrite", "todoread"),
  skill: { kind: "read", skillArgument: "name" },
  ...delegating("task"),
  question: { kind: "other", user: "asks" },
};

/** The user, a rule of theirs or we kept the call from running. */
const REFUSED =
  /^(?:\[Agent Brake|The user (?:rejected|dismissed|has specified a rule)|Tool execution (?:aborted|interrupted))/;
const ABORTED = /<shell_metadata>[^<]*User aborted the command/;

/** A failed command is `completed` too, and one that was killed has null for its exit code. */
function commandOutcome(output: string, exit: unknown): CallResult {
  if (ABORTED.test(output)) return UNFINISHED;
  return {
    ok: exit === 0 || exit === undefined,
    exitCode: asNumber(exit),
    output: output === "(no output)" ? "" : output,
  };
}

/** Reads a part of the type `tool`, with the `messageID` of the response that made the call. */
export function callOf(part: JsonObject): Call {
  const state = asObject(part.state) ?? {};
  const at = asNumber(valueAt(state, "time", "end")) ?? Date.now();
  const response = { at, batch: asString(part.messageID) };
  // A call of an unknown tool arrives as a successful call of this one.
  if (part.tool === "invalid") {
    const { tool, error } = asObject(state.input) ?? {};
    return { ...describe(TOOLS, asString(tool) ?? "invalid", {}), ...response, ok: false, output: asString(error) };
  }
  const call = { ...describe(TOOLS, asString(part.tool) ?? "", state.input), ...response };
  if (state.status !== "completed") {
    const error = asString(state.error);
    if (error === undefined) return { ...call, ...UNFINISHED };
    return { ...call, ok: false, output: error, cancelled: REFUSED.test(error) };
  }
  const output = asString(state.output);
  if (call.tool !== "shell") return { ...call, ok: true, output };
  return { ...call, ...commandOutcome(output ?? "", valueAt(state, "metadata", "exit")) };
}
