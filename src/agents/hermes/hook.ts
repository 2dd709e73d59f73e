import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { agentProcess } from "../../system/processes";
import type { Adapter, AgentEvent, Moment } from "../adapter";
import { beforeTool } from "../kit/command-hooks";
import { describe } from "../kit/tools";
import { outcomeOf, TOOLS } from "./calls";
import { withGui } from "./computer-use";
import { MAX_STANDING_TEXT, prefillText, scriptOutput } from "./own-texts";

/** Where a person sits at the agent. Scheduled and chat-gateway runs are never held. */
const INTERACTIVE = new Set(["cli", "tui", "desktop", "acp"]);
/** The background review runs under its parent's session id, and only its opening words give it away. */
const REVIEW = /^Review the conversation above/;
export const MACHINE_PROMPT =
  /^\s*\[(?:IMPORTANT: (?!The user|The ".*" skill)|System:|ASYNC DELEGATION|Continuing toward|CONTEXT )/;
const NO_REPLY = /^(?:The user did not provide a response|\[(?:user did not respond|clarify prompt|oneshot mode))/;

export function replyIn(result: unknown): string | undefined {
  const response = asObject(parseJson(asString(result)))?.user_response;
  const text = Array.isArray(response) ? response.join(", ") : asString(response);
  return text && !NO_REPLY.test(text) ? text : undefined;
}

function momentOf(payload: JsonObject, extra: JsonObject, plugin: JsonObject): Moment | undefined {
  const name = asString(payload.tool_name) ?? "";
  switch (payload.hook_event_name) {
    case "system_prompt":
      return { type: "standing-text", maxLength: MAX_STANDING_TEXT, ownTexts: prefillText(plugin) };
    case "on_session_start":
      return { type: "start", ownTexts: [...prefillText(plugin), ...scriptOutput(plugin)] };
    case "pre_llm_call": {
      const text = asString(extra.user_message) ?? asString(plugin.opening) ?? "";
      const human = !MACHINE_PROMPT.test(text) && extra.platform !== "subagent" && extra.platform !== "cron";
      return { type: "prompt", text, human };
    }
    case "pre_tool_call":
      return beforeTool(withGui(describe(TOOLS, name, payload.tool_input), payload.tool_input), payload.tool_input);
    case "post_tool_call": {
      const described = describe(TOOLS, name, payload.tool_input);
      const outcome = outcomeOf(described.tool, extra.result, extra.status);
      const response = { batch: asString(extra.api_request_id), tokens: asNumber(plugin.tokens) };
      const call = { ...described, ...outcome, ...response, at: Date.now() };
      return {
        type: "step",
        calls: [withGui(call, payload.tool_input, extra.result)],
        userReply: name === "clarify" ? replyIn(extra.result) : undefined,
      };
    }
    case "llm_execution":
      return { type: "step", calls: [] };
    case "on_session_end":
      return { type: "turn-end" };
    case "on_session_finalize":
      return { type: "end" };
    default:
      return undefined;
  }
}

/** A stop acts just before the model is asked, outside every deadline of Hermes'. Failing that, it refuses calls. */
function onStop(event: unknown, plugin: JsonObject, scheduled: boolean): AgentEvent["onStop"] {
  if (event === "llm_execution") return INTERACTIVE.has(asString(plugin.platform) ?? "") && !scheduled ? "hold" : "end";
  return event === "pre_tool_call" && plugin.can_end !== true ? "end" : "defer";
}

/** Reads the payloads of Hermes' shell hooks. Our plugin sends the same, with a `plugin` object and two more events. */
export const hermesAdapter: Adapter = {
  argumentsKey: "tool_input",

  read(payload, { env }) {
    const event = payload.hook_event_name;
    const [extra = {}, plugin = {}] = [asObject(payload.extra), asObject(payload.plugin)];
    const background = REVIEW.test(asString(plugin.opening) ?? asString(extra.user_message) ?? "");
    if (background && event !== "pre_tool_call") return undefined;
    const own = asString(payload.session_id) ?? "";
    const session = asString(plugin.root) ?? own;
    const subagent = session === own ? undefined : own;
    const moment = momentOf(payload, extra, plugin);
    if (!moment || (subagent && ["turn-end", "end"].includes(moment.type))) return undefined;
    if (!session && moment.type !== "standing-text") {
      // Tools that a script calls from within execute_code belong to no session.
      if (payload.plugin) return undefined;
      throw new Error("the payload has no session_id");
    }
    const origin = {
      agent: "hermes",
      session,
      cwd: asString(payload.cwd),
      canHold: true,
      process: agentProcess(asNumber(plugin.pid) ?? 0),
    };
    const mute =
      event === "pre_tool_call" || event === "on_session_end" || (event === "post_tool_call" && !payload.plugin);
    return {
      ...moment,
      ...(background && { background }),
      origin,
      subagent,
      mute,
      onStop: onStop(event, plugin, Boolean(env.HERMES_KANBAN_TASK)),
    };
  },

  write({ context, refuse, halt }) {
    if (refuse) return { action: "block", message: refuse };
    return (context ?? halt) ? { context, halt } : undefined;
  },
};
