import { asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { Adapter, AgentEvent, Moment } from "../adapter";
import { hookCaller } from "../kit/hook-caller";
import { ASK_TOOL, describeCall } from "./calls";
import { hasMovedOn, readRecent, type Recent } from "./recent";

/** No hook can end a turn of Codex. */
export const STILL_RUNNING = "Codex's commands are refused, but its model requests go on until it ends its turn.";

export const MACHINE_PROMPT =
  /^\s*(?:\[Agent Brake|<(?:hook_prompt|subagent_notification|heartbeat|codex_internal_context)[\s>])/;
/** These can hold the agent. `Stop` does so for a model that did not wait for a held script. */
const HOLDING = new Set<unknown>(["PreToolUse", "PostToolUse", "Stop"]);
const DAEMON = /\bapp-server\b/;

export function replyIn(name: string, response: string | undefined): string | undefined {
  const answers = ASK_TOOL.test(name) ? asObject(asObject(parseJson(response))?.answers) : undefined;
  return answers && Object.keys(answers).length > 0 ? JSON.stringify(answers) : undefined;
}

function stepOf(payload: JsonObject, name: string, { call, batch }: Recent): Moment {
  const described = describeCall(name, payload.tool_input);
  const response = asString(payload.tool_response);
  // Without the transcript a command has no exit code, and the engine goes by its output.
  const finished = call ?? { ...described, ok: true, output: described.tool === "shell" ? response : undefined };
  const amongMissed = !finished.ok && finished.tool !== "shell";
  const calls = amongMissed ? [] : [{ ...finished, at: Date.now(), batch }];
  return { type: "step", calls, userReply: replyIn(name, response) };
}

function momentOf(payload: JsonObject, recent: Recent | undefined): Moment | undefined {
  const name = asString(payload.tool_name) ?? "";
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { type: "start" };
    case "UserPromptSubmit": {
      const text = asString(payload.prompt) ?? "";
      return { type: "prompt", text, human: !payload.agent_id && !MACHINE_PROMPT.test(text) };
    }
    case "PreToolUse":
      return { type: "before-tool", call: describeCall(name, payload.tool_input), asksUser: ASK_TOOL.test(name) };
    case "PostToolUse":
      return recent && stepOf(payload, name, recent);
    case "Stop":
    case "Interrupt":
      return { type: "turn-end", text: asString(payload.last_assistant_message) };
    case "SessionEnd":
      return { type: "end" };
    default:
      return undefined;
  }
}

export const codexAdapter: Adapter = {
  read(payload): AgentEvent | undefined {
    const event = payload.hook_event_name;
    const file = asString(payload.transcript_path);
    const finished = event === "PostToolUse" ? asString(payload.tool_use_id) : undefined;
    const recent = HOLDING.has(event) ? readRecent(file, finished) : undefined;
    const moment = momentOf(payload, recent);
    if (!moment) return undefined;
    const session = asString(payload.session_id);
    if (!session) throw new Error("the payload has no session_id");
    const subagent = asString(payload.agent_id);
    const transcript = subagent ? undefined : file;
    return {
      ...moment,
      origin: { agent: "codex", session, cwd: asString(payload.cwd), transcript, process: hookCaller(DAEMON) },
      subagent,
      onStop: recent ? "hold" : "defer",
      mute: event === "Interrupt",
      missed: recent?.missed,
      abandoned: () => moment.type !== "turn-end" && hasMovedOn(file, recent?.batch),
    };
  },

  // Codex drops a reply that has a key it does not expect, and with `continue: false` even the refusal.
  write({ context, refuse, halt }, { hook_event_name: hookEventName }) {
    if (hookEventName === "Stop") return context ? { decision: "block", reason: context } : undefined;
    if (refuse)
      return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: refuse } };
    const systemMessage = halt && `${halt} ${STILL_RUNNING}`;
    const additionalContext = systemMessage ?? context;
    return additionalContext ? { systemMessage, hookSpecificOutput: { hookEventName, additionalContext } } : undefined;
  },
};
