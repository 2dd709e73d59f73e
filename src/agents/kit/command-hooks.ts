import type { Origin } from "../../brake/entry";
import type { Home } from "../../store/settings/home";
import { asString, type JsonObject } from "../../system/json";
import type { Adapter, AgentEvent, Moment, Reply } from "../adapter";
import type { Description } from "./tools";

// What the agents have in common that run a command with a JSON payload, and read its JSON reply.

export type Details = Partial<Omit<AgentEvent, "type" | "origin">>;

interface CommandHooks {
  agent: string;
  /** The payload's keys, where they are not Claude Code's. */
  keys?: { event?: string; session?: string; arguments?: string };
  /** By the agent's name for each event that is of interest. Unless it says otherwise, an event cannot hold a stop. */
  events: Readonly<Record<string, (payload: JsonObject, origin: Origin, home: Home) => Moment & Details>>;
  /** What any of its payloads says about where it comes from. */
  source: (payload: JsonObject, home: Home) => Details & { origin: Partial<Origin> };
  write: Adapter["write"];
}

export function commandHooks({ agent, keys, events, source, write }: CommandHooks): Adapter {
  const { event: eventKey = "hook_event_name", session: sessionKey = "session_id" } = keys ?? {};
  const argumentsKey = keys?.arguments ?? "tool_input";
  return {
    argumentsKey,
    write,
    read(payload, home) {
      const read = Object.entries(events).find(([name]) => name === payload[eventKey])?.[1];
      if (!read) return undefined;
      const session = asString(payload[sessionKey]);
      if (!session) throw new Error(`the payload has no ${sessionKey}`);
      const details = source(payload, home);
      const place = { cwd: asString(payload.cwd), transcript: asString(payload.transcript_path) };
      const origin = { agent, session, ...place, canHold: true, ...details.origin };
      return {
        onStop: "defer",
        sentBack: payload.stop_hook_active === true,
        ...details,
        origin,
        ...read(payload, origin, home),
      };
    },
  };
}

/** The moment before a call, from the tool's name and its arguments as the agent gave them. */
export function beforeTool(call: Description, args: unknown): Moment {
  return { type: "before-tool", call, args, asksUser: call.toUser === "asks" };
}

/** Claude Code's way to refuse a call, which other agents have taken over. */
export function denial(reason: string): JsonObject {
  return { permissionDecision: "deny", permissionDecisionReason: reason };
}

/** The reply at a turn's end: with something to say, the agent is sent back to work. */
export function sendBack({ context, halt, notice, overrulesHooks }: Reply): JsonObject | undefined {
  if (halt && overrulesHooks) return { continue: false, stopReason: notice ?? halt };
  return context ? { decision: "block", reason: context } : undefined;
}
