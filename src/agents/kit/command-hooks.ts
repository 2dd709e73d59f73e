import type { Origin } from "../../brake/entry";
import type { Home } from "../../store/settings/home";
import { asString, type JsonObject } from "../../system/json";
import type { Adapter, AgentEvent, Moment, Powers, Reply } from "../adapter";
import type { Description } from "./tools";

// What the agents have in common that run a command with a JSON payload, and read its JSON reply.

export type Details = Partial<Omit<AgentEvent, "type" | "origin">>;

/** One of an agent's events: what a reply to it can do, and how its payload is read. */
export interface HookEvent {
  can: Powers;
  read: (payload: JsonObject, origin: Origin, home: Home) => Moment & Details;
}

interface CommandHooks {
  agent: string;
  /** The payload's keys, where they are not Claude Code's. */
  keys?: { event?: string; session?: string; arguments?: string };
  /** By the agent's name for each event that is of interest. */
  events: Readonly<Record<string, HookEvent>>;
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
      const event = Object.entries(events).find(([name]) => name === payload[eventKey])?.[1];
      if (!event) return undefined;
      const session = asString(payload[sessionKey]);
      if (!session) throw new Error(`the payload has no ${sessionKey}`);
      const details = source(payload, home);
      const place = { cwd: asString(payload.cwd), transcript: asString(payload.transcript_path) };
      const origin = { agent, session, ...place, canHold: true, ...details.origin };
      return { can: event.can, ...details, origin, ...event.read(payload, origin, home) };
    },
  };
}

/** The moment before a call, from the tool's name and its arguments as the agent gave them. */
export function beforeCall(call: Description, args: unknown): Extract<Moment, { type: "before-call" }> {
  return { type: "before-call", call, args, asksUser: call.toUser === "asks" };
}

/** The end of a turn, with the agent's closing words. */
export function turnEnd(payload: JsonObject, text: unknown): Moment {
  return { type: "turn-end", text: asString(text), sentBack: payload.stop_hook_active === true };
}

/** Claude Code's way to refuse a call, which other agents have taken over. */
export function denial(reason: string): JsonObject {
  return { permissionDecision: "deny", permissionDecisionReason: reason };
}

/** The reply at a turn's end: with something to say, the agent is sent back to work. */
export function sendBack({ context, endTurn, notice }: Reply): JsonObject | undefined {
  if (endTurn) return { continue: false, stopReason: notice };
  return context ? { decision: "block", reason: context } : undefined;
}
