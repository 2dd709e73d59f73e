import type { ModelUsage } from "../../brake/budget/spend";
import { asArray, asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { agentProcess } from "../../system/processes/processes";
import { quotesAsCode } from "../../text/quotes-as-code";
import type { Adapter, Moment, Powers } from "../adapter";
import { countsIn } from "../history/usage";
import { beforeCall } from "../kit/command-hooks";
import { describe } from "../kit/tools";
import { outcomeOf, TOOLS } from "./calls";
import { withGui } from "./computer-use";
import { MAX_STANDING_TEXT, prefillText, scriptOutput } from "./own-texts";

/** Where a person sits at the agent. Scheduled and chat-gateway runs are never held. */
const INTERACTIVE = new Set(["cli", "tui", "desktop", "acp"]);
/** The background review runs under its parent's session id, and only its opening words give it away. */
const REVIEW = /^Review the conversation above/;
export const CRON_SESSION = /^cron_(.+)_\d{8}_\d{6}$/;
const ENDINGS = new Set<unknown>(["on_session_end", "on_session_finalize"]);
export const MACHINE_PROMPT =
  /^\s*\[(?:IMPORTANT: (?!The user|The ".*" skill)|System:|ASYNC DELEGATION|Continuing toward|CONTEXT )/;
const NO_REPLY = /^(?:The user did not provide a response|\[(?:user did not respond|clarify prompt|oneshot mode))/;

/** What the user said to `clarify`. From Hermes 0.21 on it takes several questions, and returns a list. */
export function replyIn(result: unknown): string | undefined {
  const fields = asObject(parseJson(asString(result)));
  const replies = [fields, ...asArray(fields?.responses)]
    .flatMap((answered) => asObject(answered)?.user_response)
    .filter((text) => typeof text === "string" && text && !NO_REPLY.test(text));
  return replies.join(", ") || undefined;
}

function responseUsage(response: unknown): ModelUsage {
  const count = countsIn(response);
  const cache = { cached: count("cache_read_tokens"), cacheWrite: count("cache_write_tokens") };
  const model = asString(asObject(response)?.model);
  return { model, input: count("input_tokens"), ...cache, output: count("output_tokens") };
}

function momentOf(payload: JsonObject, extra: JsonObject, plugin: JsonObject): Moment | undefined {
  const name = asString(payload.tool_name) ?? "";
  switch (payload.hook_event_name) {
    case "system_prompt":
      return { type: "standing-text", maxLength: MAX_STANDING_TEXT, ownTexts: prefillText(plugin) };
    case "on_session_start":
      return {
        type: "start",
        ownTexts: [...prefillText(plugin), ...scriptOutput(plugin)],
        standing: plugin.has_section ? { maxLength: MAX_STANDING_TEXT, ownTexts: prefillText(plugin) } : undefined,
      };
    case "pre_llm_call": {
      const text = asString(extra.user_message) ?? asString(plugin.opening) ?? "";
      const isMachines = MACHINE_PROMPT.test(text) || plugin.resumed === true;
      const human = !isMachines && extra.platform !== "subagent" && extra.platform !== "cron";
      return { type: "prompt", text, human };
    }
    case "pre_tool_call":
      return beforeCall(withGui(describe(TOOLS, name, payload.tool_input), payload.tool_input), payload.tool_input);
    case "post_tool_call": {
      const described = describe(TOOLS, name, payload.tool_input);
      const outcome = outcomeOf(described.tool, extra.result, extra.status);
      const response = { batch: asString(extra.api_request_id), tokens: asNumber(plugin.tokens) };
      const call = { ...described, ...outcome, ...response, at: Date.now() };
      return {
        type: "batch",
        calls: [withGui(call, payload.tool_input, extra.result)],
        userReply: name === "clarify" ? replyIn(extra.result) : undefined,
      };
    }
    case "llm_execution":
      return { type: "batch", calls: [] };
    case "on_session_end":
      return { type: "turn-end" };
    case "on_session_finalize":
      return { type: "end" };
    default:
      return undefined;
  }
}

/** A stop acts just before the model is asked, where the plugin can keep Hermes waiting. Failing that, it refuses calls. */
function powersOf(payload: JsonObject, plugin: JsonObject, scheduled: boolean): Powers {
  const hasPlugin = payload.plugin !== undefined;
  const interactive = INTERACTIVE.has(asString(plugin.platform) ?? "") && !scheduled;
  const byEvent: Record<string, Powers> = {
    on_session_start: { reachModel: true },
    pre_llm_call: { endTurn: hasPlugin && !interactive, reachModel: true },
    pre_tool_call: { refuse: plugin.can_end !== true },
    post_tool_call: { reachModel: hasPlugin },
    llm_execution: { hold: interactive, endTurn: true, reachModel: true },
  };
  return byEvent[String(payload.hook_event_name)] ?? {};
}

/** Reads the payloads of Hermes' shell hooks. Our plugin sends the same, with a `plugin` object and two more events. */
export const hermesAdapter: Adapter = {
  events: {},
  argumentsKey: "tool_input",

  read(payload, { env }) {
    const event = payload.hook_event_name;
    const [extra = {}, plugin = {}] = [asObject(payload.extra), asObject(payload.plugin)];
    const background = REVIEW.test(asString(plugin.opening) ?? asString(extra.user_message) ?? "");
    const own = asString(payload.session_id) ?? "";
    const session = asString(plugin.root) ?? own;
    const subagent = session === own ? undefined : own;
    const usage = asArray(plugin.usage).map(responseUsage);
    // Of the background review and of a subagent's end, only the cost concerns the session.
    const isAside = background ? event !== "pre_tool_call" : subagent !== undefined && ENDINGS.has(event);
    const costOnly: Moment | undefined = usage.length > 0 ? { type: "batch", calls: [] } : undefined;
    const moment = isAside ? costOnly : momentOf(payload, extra, plugin);
    if (!moment) return undefined;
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
      job: CRON_SESSION.exec(session)?.[1],
      chat: asString(plugin.chat),
      process: agentProcess(asNumber(plugin.pid) ?? 0),
    };
    return {
      ...moment,
      ...(background && { background }),
      origin,
      subagent,
      hasSlashCommand: plugin.has_command === true,
      ...(usage.length > 0 && { usage }),
      can: background || isAside ? {} : powersOf(payload, plugin, Boolean(env.HERMES_KANBAN_TASK)),
    };
  },

  write({ context, refuse, endTurn, notice }, payload) {
    if (refuse) return { action: "block", message: refuse };
    if (!endTurn || !notice) return context ? { context } : undefined;
    // The plugin makes this the turn's last message, which a person reads.
    return { halt: asObject(payload.plugin)?.chat ? quotesAsCode(notice) : notice };
  },
};
