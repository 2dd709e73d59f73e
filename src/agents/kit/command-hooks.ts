import type { Origin } from "../../brake/entry";
import type { Home } from "../../store/settings/home";
import { asString, type JsonObject } from "../../system/json";
import type { Adapter, AgentEvent, EventTerms, Moment, Powers, Reply } from "../adapter";
import { describe, type Description, type Tools } from "./tools";

// What the agents have in common that run a command with a JSON payload, and read its JSON reply.

/** What a hook keeps of its time, to start and to reply on a busy machine. */
const SPARE_SECONDS = 12;

export type Details = Partial<Omit<AgentEvent, "type" | "origin">>;

export type EventReader = (payload: JsonObject, origin: Origin, home: Home) => Moment & Details;

/** One of an agent's events: what a reply to it can do, and how its payload is read. */
export interface HookEvent extends EventTerms {
  /** Without it, the event is only for the adapter's `prepare`. */
  read?: EventReader;
}

interface CommandHooks {
  agent: string;
  /** By the agent's name for each event that is of interest. */
  events: Readonly<Record<string, HookEvent>>;
  /** What any of its payloads says about where it comes from. */
  source: (payload: JsonObject, home: Home) => Details & { origin: Partial<Origin> };
  write: Adapter["write"];
}

export function commandHooks({ agent, events, source, write }: CommandHooks): Adapter {
  return {
    events,
    argumentsKey: "tool_input",
    write,
    read(payload, home) {
      const event = Object.entries(events).find(([name]) => name === payload.hook_event_name)?.[1];
      if (!event?.read) return undefined;
      const session = asString(payload.session_id);
      if (!session) throw new Error("the payload has no session_id");
      const details = source(payload, home);
      const place = { cwd: asString(payload.cwd), transcript: asString(payload.transcript_path) };
      const origin = { agent, session, ...place, canHold: true, ...details.origin };
      const holdUntil = event.seconds && Date.now() + (event.seconds - SPARE_SECONDS) * 1000;
      return { can: event.can, holdUntil, ...details, origin, ...event.read(payload, origin, home) };
    },
  };
}

/** The moment before a call, from the tool's name and its arguments as the agent gave them. */
export function beforeCall(call: Description, args: unknown): Extract<Moment, { type: "before-call" }> {
  return { type: "before-call", call, args, asksUser: call.toUser === "asks" };
}

/** The event before a call, for an agent that gives the call as `tool_name` and `tool_input`. */
export function gateEvent(tools: Tools, can: Powers): HookEvent {
  return {
    can,
    gate: true,
    read: ({ tool_name: name, tool_input: args }) => beforeCall(describe(tools, asString(name) ?? "", args), args),
  };
}

/** The end of a turn, with the agent's closing words. */
export function turnEnd(payload: JsonObject, text: unknown): Moment {
  return { type: "turn-end", text: asString(text), sentBack: payload.stop_hook_active === true };
}

/** Claude Code's way to refuse a call, which other agents have taken over. */
export function denial(reason: string): JsonObject {
  return { permissionDecision: "deny", permissionDecisionReason: reason };
}

/** Claude Code's way to give the model text and to refuse a call. Undefined when the reply does neither. */
export function hookOutput({ context, refuse }: Reply, payload: JsonObject): JsonObject | undefined {
  if (!context && !refuse) return undefined;
  const output = { hookEventName: payload.hook_event_name, additionalContext: context, ...(refuse && denial(refuse)) };
  return { hookSpecificOutput: output };
}

/** The reply at a turn's end: with something to say, the agent is sent back to work. */
export function sendBack({ context, endTurn, notice }: Reply): JsonObject | undefined {
  if (endTurn) return { continue: false, stopReason: notice };
  return context ? { decision: "block", reason: context } : undefined;
}
