import { asString, type JsonObject } from "../../system/json";
import type { Adapter } from "../adapter";
import { chatHooks } from "./chat-hook";
import { cliHooks } from "./cli-hook";
import { workspaceOf } from "./folder";
import { forgetOldNotes, noteCompaction } from "./notes";

/** A window without a folder keeps no transcript. But Copilot CLI gives a call no id, and a turn's end its reason. */
function isFromChat(payload: JsonObject): boolean {
  if (workspaceOf(asString(payload.transcript_path)) !== undefined || "tool_use_id" in payload) return true;
  return payload.hook_event_name === "Stop" && !payload.stop_reason && !payload.transcript_path;
}

/** VS Code's chat and Copilot CLI read the same hook file, and each speaks a protocol of its own. */
export const copilotAdapter: Adapter = {
  // The chat has no event, and can hold at none, that the CLI has not. It passes over the others.
  events: cliHooks.events,
  argumentsKey: "tool_input",
  alwaysRunsFor: ["__vscode-"],
  prepare({ hook_event_name: event, session_id: session }, home) {
    if (event === "SessionStart") forgetOldNotes(home);
    if (event === "PreCompact" && typeof session === "string") noteCompaction(home, session);
  },
  read: (payload, home) => (isFromChat(payload) ? chatHooks : cliHooks).read(payload, home),
  write: (reply, payload, home) => (isFromChat(payload) ? chatHooks : cliHooks).write(reply, payload, home),
};
