import { asObject, asString, type JsonObject } from "../../system/json";
import type { Adapter, Moment } from "../adapter";
import { hookCaller } from "../kit/hook-caller";
import { ASK_TOOL, describeCall, outcomeOf, promptOf, replyIn } from "./calls";
import { isWaiting, latestResponse, responseBehind, wasRewritten } from "./recent";

function momentOf(payload: JsonObject): Moment | undefined {
  const described = describeCall(asString(payload.tool_name) ?? "", payload.tool_input);
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { type: "start" };
    case "BeforeAgent":
      return { type: "prompt", ...promptOf(payload.prompt) };
    case "BeforeTool":
      return { type: "before-tool", call: described, asksUser: described.name === ASK_TOOL };
    case "AfterTool": {
      const { llmContent, error } = asObject(payload.tool_response) ?? {};
      const outcome = outcomeOf(described.tool, llmContent, asString(asObject(error)?.message));
      const call = { ...described, ...outcome, at: Date.now() };
      return { type: "step", calls: [call], userReply: replyIn(call) };
    }
    case "AfterAgent":
      return { type: "turn-end", text: asString(payload.prompt_response) };
    case "SessionEnd":
      return { type: "end" };
    default:
      return undefined;
  }
}

export const geminiAdapter: Adapter = {
  read(payload) {
    const moment = momentOf(payload);
    if (!moment) return undefined;
    const session = asString(payload.session_id);
    if (!session) throw new Error("the payload has no session_id");
    const transcript = asString(payload.transcript_path);
    const origin = { agent: "gemini", session, cwd: asString(payload.cwd), transcript, process: hookCaller() };
    const call = moment.type === "step" ? moment.calls[0] : moment.type === "before-tool" ? moment.call : undefined;
    if (!call)
      return {
        ...moment,
        origin,
        onStop: "defer",
        uninstructed: moment.type === "prompt" && wasRewritten(transcript) !== false,
      };
    const response = responseBehind(transcript, session, call.name, call.input);
    const [first] = response.calls;
    const leads = !response.subagent && describeCall(call.name, first?.args).input === call.input;
    return {
      ...moment,
      ...(moment.type === "step" && { calls: moment.calls.map((one) => ({ ...one, batch: response.id })) }),
      origin,
      subagent: response.subagent,
      onStop: "hold",
      mute: moment.type === "before-tool",
      uninstructed: moment.type === "step" && leads && wasRewritten(transcript),
      // Esc does not end a hook.
      abandoned() {
        const now = latestResponse(response.file);
        return isWaiting(response) && (now.id !== response.id || !isWaiting(now));
      },
    };
  },

  write({ context, refuse, halt }, { hook_event_name: hookEventName }) {
    if (hookEventName === "AfterAgent") return context ? { decision: "block", reason: context } : undefined;
    if (!context && !refuse && !halt) return undefined;
    return {
      ...(halt && { continue: false, stopReason: halt }),
      ...(refuse && { decision: "deny", reason: refuse }),
      ...(context && { hookSpecificOutput: { hookEventName, additionalContext: context } }),
    };
  },
};
