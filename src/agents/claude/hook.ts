import { asArray, asObject, asString, type JsonObject } from "../../system/json";
import { agentProcess } from "../../system/processes";
import type { Adapter, Moment, ReportedCall } from "../adapter";
import { describeCall, outcomeOf } from "./calls";
import { tellTerminalOf } from "./held-notice";
import { refreshStandingText } from "./standing-text";

export const ASK_TOOL = "AskUserQuestion";
export const MACHINE_PROMPT = /^\s*<(?:task-notification|system-reminder|teammate-message)[\s>]/;

function stepOf(payload: JsonObject): Moment {
  const reported = asArray(payload.tool_calls).map((call) => asObject(call) ?? {});
  const batch = asString(reported[0]?.tool_use_id);
  const calls = reported.map((call): ReportedCall => {
    const described = describeCall(asString(call.tool_name) ?? "", call.tool_input);
    const id = asString(call.tool_use_id);
    return { ...described, ...outcomeOf(described.tool, call.tool_response), at: Date.now(), id, batch };
  });
  return { type: "step", calls, userReply: calls.find(({ name, ok }) => name === ASK_TOOL && ok)?.output };
}

function momentOf(payload: JsonObject): Moment | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { type: "start" };
    case "UserPromptSubmit": {
      const text = asString(payload.prompt) ?? "";
      return { type: "prompt", text, human: !MACHINE_PROMPT.test(text) };
    }
    case "PreToolUse": {
      const name = asString(payload.tool_name) ?? "";
      return { type: "before-tool", call: describeCall(name, payload.tool_input), asksUser: name === ASK_TOOL };
    }
    case "PostToolUseFailure":
      return { type: "outcome", callId: asString(payload.tool_use_id) ?? "", cancelled: payload.is_interrupt === true };
    case "PostToolBatch":
      return stepOf(payload);
    case "Stop":
      return { type: "turn-end", text: asString(payload.last_assistant_message) };
    case "SessionEnd":
      return { type: "end" };
    default:
      return undefined;
  }
}

/** `PostToolBatch` does the work: it alone sees a whole step and a failed edit, and it can hint, hold and halt. */
export const claudeAdapter: Adapter = {
  prepare(payload, home) {
    if (payload.hook_event_name === "SessionStart") refreshStandingText(home);
  },

  read(payload, { env }) {
    // Cursor loads Claude Code's hook files, but speaks another protocol.
    const moment = "cursor_version" in payload ? undefined : momentOf(payload);
    if (!moment) return undefined;
    const session = asString(payload.session_id);
    if (!session) throw new Error("the payload has no session_id");
    const cwd = env.CLAUDE_PROJECT_DIR ?? asString(payload.cwd);
    const transcript = asString(payload.transcript_path);
    const origin = { agent: "claude", session, cwd, transcript, process: agentProcess(Number(env.CLAUDE_PID)) };
    const headless = env.CLAUDE_CODE_ENTRYPOINT === "sdk-cli" ? origin.process : undefined;
    const onHeld = headless && ((notice: string): void => tellTerminalOf(headless.pid, notice));
    const onStop = moment.type === "turn-end" ? "defer" : "hold";
    return { ...moment, origin, subagent: asString(payload.agent_id), onStop, onHeld };
  },

  write({ context, refuse, halt }, { hook_event_name: hookEventName }) {
    if (hookEventName === "Stop") return context ? { decision: "block", reason: context } : undefined;
    if (!context && !refuse && !halt) return undefined;
    const denial = refuse && { permissionDecision: "deny", permissionDecisionReason: refuse };
    return {
      ...(halt && { continue: false, stopReason: halt }),
      ...((context ?? refuse) && { hookSpecificOutput: { hookEventName, additionalContext: context, ...denial } }),
    };
  },
};
