import { asObject, asString } from "../../system/json";
import type { AgentEvent } from "../adapter";
import { beforeTool, commandHooks, sendBack } from "../kit/command-hooks";
import { hookCaller } from "../kit/hook-caller";
import { describe } from "../kit/tools";
import { outcomeOf, promptOf, replyIn, TOOLS } from "./calls";
import { isWaiting, latestResponse, responseBehind, wasRewritten, type Response } from "./recent";
import { stopToldIn, tag } from "../../text/tags";

/** Esc does not end a hook, so after a hold only the transcript tells whether the agent still waits. */
function holding(response: Response): Pick<AgentEvent, "subagent" | "onStop" | "abandoned"> {
  return {
    subagent: response.subagent,
    onStop: "hold",
    abandoned() {
      const now = latestResponse(response.file);
      return isWaiting(response) && (now.id !== response.id || !isWaiting(now));
    },
  };
}

export const geminiAdapter = commandHooks({
  agent: "gemini",
  events: {
    SessionStart: () => ({ type: "start" }),
    BeforeAgent: ({ prompt }, { transcript }) => ({
      type: "prompt",
      ...promptOf(prompt),
      uninstructed: wasRewritten(transcript) !== false,
    }),
    BeforeTool({ tool_name: name, tool_input: args }, { transcript, session }) {
      const call = describe(TOOLS, asString(name) ?? "", args);
      const response = responseBehind(transcript, session, call.name, call.input);
      return { ...beforeTool(call, args), ...holding(response), mute: true };
    },
    AfterTool(payload, { transcript, session }) {
      const described = describe(TOOLS, asString(payload.tool_name) ?? "", payload.tool_input);
      const { tool, name, input } = described;
      const { llmContent, error } = asObject(payload.tool_response) ?? {};
      const outcome = outcomeOf(tool, llmContent, asString(asObject(error)?.message));
      const response = responseBehind(transcript, session, name, input);
      const call = { ...described, ...outcome, at: Date.now(), batch: response.id };
      const leads = !response.subagent && describe(TOOLS, name, response.calls[0]?.args).input === input;
      const uninstructed = leads && wasRewritten(transcript);
      return { type: "step", calls: [call], userReply: replyIn(call), ...holding(response), uninstructed };
    },
    AfterAgent: (payload) => ({ type: "turn-end", text: asString(payload.prompt_response) }),
    SessionEnd: () => ({ type: "end" }),
  },

  source: () => ({ origin: { process: hookCaller() } }),

  write(reply, { hook_event_name: hookEventName }) {
    if (hookEventName === "AfterAgent") return sendBack(reply);
    const { context, refuse, halt } = reply;
    if (!context && !refuse && !halt) return undefined;
    return {
      // It takes the place of the call's result in the transcript, where a replay knows it by the tag.
      ...(halt && { continue: false, stopReason: `${reply.notice ?? ""} ${tag("stop", stopToldIn(halt)?.reason)}` }),
      ...(refuse && { decision: "deny", reason: refuse }),
      ...(context && { hookSpecificOutput: { hookEventName, additionalContext: context } }),
    };
  },
});
