import type { Origin } from "../../brake/entry";
import { asObject, asString, type JsonObject } from "../../system/json";
import type { Moment, Powers } from "../adapter";
import { beforeCall, commandHooks, hookOutput, sendBack, turnEnd, type Details } from "../kit/command-hooks";
import { interruptIfHeadless, withPromptFlag } from "../kit/headless";
import { hookCaller } from "../kit/hook-caller";
import { describe } from "../kit/tools";
import { outcomeOf, promptOf, replyIn, TOOLS } from "./calls";
import { isWaiting, latestResponse, responseBehind, wasRewritten, type Response } from "./recent";
import { stopToldIn, tag } from "../../text/tags";

const HEADLESS = withPromptFlag("gemini");
/** A subagent takes the end of its turn for the refusal of one call. */
const BEFORE_SUBAGENTS_CALL: Powers = { hold: true, refuse: true, lastResort: true };

/** Esc does not end a hook, so after a hold only the transcript tells whether the agent still waits. */
function detailsOf(response: Response): Details {
  return {
    subagent: response.subagent,
    abandoned() {
      const now = latestResponse(response.file);
      return isWaiting(response) && (now.id !== response.id || !isWaiting(now));
    },
  };
}

function readBatch(payload: JsonObject, { transcript, session }: Origin): Moment & Details {
  const described = describe(TOOLS, asString(payload.tool_name) ?? "", payload.tool_input);
  const { tool, name, input } = described;
  const { llmContent, error } = asObject(payload.tool_response) ?? {};
  const outcome = outcomeOf(tool, llmContent, asString(asObject(error)?.message));
  const response = responseBehind(transcript, session, name, input);
  const call = { ...described, ...outcome, at: Date.now(), batch: response.id };
  const leads = !response.subagent && describe(TOOLS, name, response.calls[0]?.args).input === input;
  const uninstructed = leads && wasRewritten(transcript);
  return { type: "batch", calls: [call], userReply: replyIn(call), ...detailsOf(response), uninstructed };
}

export const geminiAdapter = commandHooks({
  agent: "gemini",
  events: {
    // Not SessionStart: `gemini -p` puts that hook's text before the prompt, and then drops both when it resumes.
    BeforeAgent: {
      can: { endTurn: true, reachModel: true },
      read: ({ prompt }, { transcript }) => ({
        type: "prompt",
        ...promptOf(prompt),
        uninstructed: wasRewritten(transcript) !== false,
      }),
    },
    BeforeTool: {
      can: { hold: true, endTurn: true, refuse: true },
      gate: true,
      read({ tool_name: name, tool_input: args }, { transcript, session }) {
        const call = describe(TOOLS, asString(name) ?? "", args);
        const response = responseBehind(transcript, session, call.name, call.input);
        return {
          ...beforeCall(call, args),
          ...detailsOf(response),
          ...(response.subagent && { can: BEFORE_SUBAGENTS_CALL }),
        };
      },
    },
    AfterTool: { can: { hold: true, endTurn: true, reachModel: true }, read: readBatch },
    AfterAgent: {
      can: { endTurn: true, reachModel: true },
      read: (payload) => turnEnd(payload, payload.prompt_response),
    },
    SessionEnd: { can: {}, read: () => ({ type: "end" }) },
  },

  source: () => ({ origin: { process: hookCaller() }, interrupt: () => interruptIfHeadless(HEADLESS) }),

  write(reply, payload) {
    if (payload.hook_event_name === "AfterAgent") return sendBack(reply);
    const { context, refuse, endTurn } = reply;
    if (!context && !refuse && !endTurn) return undefined;
    return {
      // It takes the place of the call's result in the transcript, where a replay knows it by the tag.
      ...(endTurn && {
        continue: false,
        stopReason: `${reply.notice ?? ""} ${tag("stop", stopToldIn(endTurn)?.reason)}`,
      }),
      ...(refuse && { decision: "deny", reason: refuse }),
      ...hookOutput({ context }, payload),
    };
  },
});
