import { asObject, asString, type JsonObject } from "../../system/json";
import type { Adapter } from "../adapter";

// The payloads of Hermes' own shell hooks. The plugin of release 0.2.0 sends these too, with more under `plugin`. An
// upgrade replaces its files, but a gateway that is running keeps it for months, and must not go unwatched meanwhile.

const NAMES = new Map<unknown, string>([
  ["system_prompt", "standing-text"],
  ["on_session_start", "start"],
  ["pre_llm_call", "prompt"],
  ["pre_tool_call", "before-tool"],
  ["post_tool_call", "after-tool"],
  ["llm_execution", "step"],
  ["on_session_end", "turn-end"],
  ["on_session_finalize", "end"],
]);

function inOurProtocol(payload: JsonObject): JsonObject {
  const name = NAMES.get(payload.hook_event_name);
  if (!name) return payload;
  const { session_id: own, tool_name: tool, tool_input: args } = payload;
  const [extra = {}, plugin] = [asObject(payload.extra), asObject(payload.plugin)];
  const { result, status, api_request_id: response, user_message: text = plugin?.opening } = extra;
  const session = asString(plugin?.root) ?? own;
  return {
    opening: text,
    ...payload,
    ...plugin,
    hook_event_name: name,
    session_id: session,
    subagent: session === own ? undefined : own,
    platform: (name === "prompt" ? extra.platform : undefined) ?? plugin?.platform,
    text: name === "prompt" ? text : undefined,
    calls: name === "after-tool" ? [{ name: tool, args, result, status, response }] : [],
    mute: true,
    can: plugin ? {} : { endTurn: false, reachModel: name === "start" || name === "prompt" },
  };
}

export function alsoAsShellHook(adapter: Adapter): Adapter {
  return {
    ...adapter,
    read: (payload, home) => adapter.read(inOurProtocol(payload), home),
    write(reply, payload, home) {
      const written = adapter.write(reply, inOurProtocol(payload), home);
      if (!written || !NAMES.has(payload.hook_event_name)) return written;
      if (written.refuse) return { action: "block", message: written.refuse };
      return written.halt ? { halt: written.notice } : written;
    },
  };
}
