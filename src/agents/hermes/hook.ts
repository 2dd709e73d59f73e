import type { ModelUsage } from "../../brake/budget/spend";
import { asArray, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { Adapter, AgentEvent, Powers, ReportedCall } from "../adapter";
import { countsIn } from "../history/usage";
import { pluginHooks } from "../kit/plugin-hooks";
import { describe } from "../kit/tools";
import { outcomeOf, TOOLS } from "./calls";
import { withGui } from "./computer-use";
import { cronJobOf } from "./cron";
import { knownHomes } from "./homes";
import { MAX_STANDING_TEXT, prefillText, scriptOutput } from "./own-texts";
import { alsoAsShellHook } from "./shell-hook";

// Beside the usual fields, Hermes' plugin sends its `platform`, the turn's `opening` words, whether we `resumed` the
// turn, whether it `can_end` one, whether only a `side_call` is reported, and the user's own texts.

/** Where a person sits at the agent. Scheduled and chat-gateway runs are never held. */
const INTERACTIVE = new Set(["cli", "tui", "desktop", "acp"]);
/** The background review runs under its parent's session id, and only its opening words give it away. */
const REVIEW = /^Review the conversation above/;
/** Stands in for a subagent's id, which keeps that spending out of any loop's cost. */
const ON_THE_SIDE = "on the side";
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

/** Its hooks and its database give the counts the same names. */
export function responseUsage(response: unknown): ModelUsage {
  const count = countsIn(response);
  const cache = { cached: count("cache_read_tokens"), cacheWrite: count("cache_write_tokens") };
  const model = asString(asObject(response)?.model);
  return { model, input: count("input_tokens"), ...cache, output: count("output_tokens") };
}

function callOf({ name, args, result, status, response }: JsonObject): ReportedCall {
  const described = describe(TOOLS, asString(name) ?? "", args);
  const outcome = outcomeOf(described.tool, result, status);
  const call = { ...described, ...outcome, batch: asString(response), at: Date.now() };
  return withGui(call, args, result);
}

const hooks = pluginHooks({
  agent: "hermes",
  tools: TOOLS,
  callOf,
  replyIn: ({ name, output }) => (name === "clarify" ? replyIn(output) : undefined),
  usageOf: responseUsage,
});

/** A stop acts just before the model is asked, where the plugin can keep Hermes waiting. Failing that, it refuses calls. */
function powersOf({ can }: AgentEvent, payload: JsonObject, scheduled: boolean): Powers {
  const interactive = INTERACTIVE.has(asString(payload.platform) ?? "") && !scheduled;
  const byEvent: Record<string, Powers> = {
    prompt: { endTurn: !interactive, ...can },
    "before-tool": { refuse: payload.can_end !== true },
    step: { ...can, hold: interactive },
  };
  return byEvent[String(payload.hook_event_name)] ?? can;
}

function withParticulars(event: AgentEvent, payload: JsonObject): AgentEvent {
  switch (event.type) {
    case "start": {
      const ownTexts = prefillText(payload);
      const standing = payload.has_section ? { maxLength: MAX_STANDING_TEXT, ownTexts } : undefined;
      return { ...event, ownTexts: [...ownTexts, ...scriptOutput(payload)], standing };
    }
    case "prompt": {
      if (payload.from_bot === true) return { ...event, human: false, bot: true };
      const isMachines = MACHINE_PROMPT.test(event.text) || payload.resumed === true;
      return { ...event, human: !isMachines && payload.platform !== "subagent" && payload.platform !== "cron" };
    }
    case "before-call":
      return { ...event, call: withGui(event.call, event.args) };
    default:
      return event;
  }
}

export const hermesAdapter: Adapter = alsoAsShellHook({
  ...hooks,
  read(payload, home) {
    if (payload.hook_event_name === "standing-text") {
      const standing = { maxLength: MAX_STANDING_TEXT, ownTexts: prefillText(payload) };
      return { type: "standing-text", ...standing, can: {}, origin: { agent: "hermes", session: "" } };
    }
    // Tools that a script calls from within execute_code belong to no session.
    const usual = payload.session_id === "" ? undefined : hooks.read(payload, home);
    if (!usual) return undefined;
    const event = { ...usual, origin: { ...usual.origin, ...cronJobOf(usual.origin.session, () => knownHomes(home)) } };
    const background = REVIEW.test(asString(payload.opening) ?? "");
    if (background && event.type === "before-call") return { ...event, background, can: {} };
    const { origin, subagent, usage } = event;
    const costOnly = { type: "batch", calls: [], origin, subagent, usage, can: {} } satisfies AgentEvent;
    // The review and side calls count towards the session's limits, but are no part of its conversation.
    if (background || payload.side_call === true) {
      const isAsking = payload.hook_event_name === "step";
      if (!isAsking && !usage?.length) return undefined;
      return { ...costOnly, background: true, subagent: ON_THE_SIDE, can: { endTurn: isAsking } };
    }
    // Of a subagent's end, only the cost concerns the session.
    if (subagent !== undefined && (event.type === "turn-end" || event.type === "end")) return usage && costOnly;
    return { ...withParticulars(event, payload), can: powersOf(event, payload, Boolean(home.env.HERMES_KANBAN_TASK)) };
  },
});
