import type { Call, CallResult } from "../../brake/call";
import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { describe, delegating, ofKind, type Tools } from "../kit/tools";
import { textOf } from "./messages";

export const TOOLS: Tools = {
  ...ofKind("shell", "bash", "pwsh"),
  ...ofKind("edit", "edit", "write"),
  str_replace_editor: {
    kind: "edit",
    args: { content: "file_text", old_string: "old_str", new_string: "new_str" },
    readsFile: true,
  },
  read: { kind: "read", readsFile: true },
  ...ofKind("search", "glob", "grep", "web_search"),
  // Keeping a list of tasks changes nothing that a command could notice.
  ...ofKind("read", "read_image", "web_fetch", "todo_write", "get_goal", "job_list", "list_agents"),
  skill: { kind: "read", skillArgument: "name" },
  ...delegating("subagent", "subagent_fork"),
  ask_user_question: { kind: "other", user: "asks" },
};

/** The user or we kept the call from running, or from finishing. */
const CANCELLED = /^(?:\[Agent Brake|tool call aborted|the user rejected|approval for .* was cancelled)/i;
/** The last line of a command that failed. */
const ENDING = /\n\[(?:exit code: (-?\d+)|killed by signal: \w+|timed out after \d+ms)\]$/;
const ENDING_LENGTH = 100;

/** A failed command is no error to DeepSeek Harness. Its history has the exit code only in the text. */
function commandOutcome(text: string, knownCode: number | undefined): CallResult {
  const ending = knownCode === 0 ? null : ENDING.exec(text.slice(-ENDING_LENGTH));
  const exitCode = ending?.[1] === undefined ? knownCode : Number(ending[1]);
  const printed = ending?.[1] === undefined ? text : text.slice(0, -ending[0].length);
  return { ok: !ending && !exitCode, exitCode, output: printed.replace(/^\(no output\)$|^\[stderr\]\n/m, "") };
}

/** Reads a call with its result: `name`, `arguments`, `content`, `isError`, and what is known of its response. */
export function callOf(record: JsonObject): Call {
  const described = describe(TOOLS, asString(record.name) ?? "", record.arguments);
  const views = described.tool === "edit" && asObject(record.arguments)?.command === "view";
  const call = {
    ...described,
    tool: views ? "read" : described.tool,
    at: asNumber(record.at) ?? Date.now(),
    batch: asString(record.response),
  };
  const text = textOf(record.content);
  if (record.isError === true) {
    const output = text.replace(/^Error: /, "");
    return { ...call, ok: false, output, cancelled: CANCELLED.test(output) };
  }
  return {
    ...call,
    ...(call.tool === "shell" ? commandOutcome(text, asNumber(record.exitCode)) : { ok: true, output: text }),
  };
}
