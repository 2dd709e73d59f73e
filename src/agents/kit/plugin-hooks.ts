import { writeSync } from "node:fs";
import type { ModelUsage } from "../../brake/budget/spend";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { agentProcess } from "../../system/processes/processes";
import type { Adapter, ReportedCall } from "../adapter";
import { countsIn } from "../history/usage";
import { beforeCall, commandHooks } from "./command-hooks";
import { describe, type Tools } from "./tools";

// The hook's side of plugin-bridge.ts.

function tellHeld(held: string): void {
  writeSync(2, `${JSON.stringify({ held })}\n`);
}

function reportedUsage(value: unknown): ModelUsage {
  const count = countsIn(value);
  const { model, dollars } = asObject(value) ?? {};
  const tokens = { input: count("input"), cached: count("cached"), cacheWrite: count("cacheWrite") };
  return { ...tokens, output: count("output"), model: asString(model), dollars: asNumber(dollars) };
}

/** The adapter of an agent with a JavaScript plugin. `callOf` reads a finished call as the plugin passes it on. */
export function pluginHooks(agent: string, tools: Tools, callOf: (record: JsonObject) => ReportedCall): Adapter {
  return commandHooks({
    agent,
    events: {
      start: { can: { reachModel: true }, read: () => ({ type: "start" }) },
      // A step follows at once, and deals with any stop.
      prompt: {
        can: { reachModel: true },
        read: ({ text }) => ({ type: "prompt", text: asString(text) ?? "", human: true }),
      },
      "before-tool": {
        can: { hold: true, refuse: true, reachModel: true },
        read: ({ tool_name: name, tool_input: args }) => beforeCall(describe(tools, asString(name) ?? "", args), args),
      },
      step: {
        can: { hold: true, endTurn: true, reachModel: true },
        read(payload) {
          const calls = asArray(payload.calls).map((record) => callOf(asObject(record) ?? {}));
          const userReply = calls.find(({ toUser, ok }) => toUser === "asks" && ok)?.output;
          return { type: "batch", calls, userReply, uninstructed: payload.uninstructed === true };
        },
      },
      "turn-end": {
        can: { reachModel: true },
        read: ({ text, mute }) => ({ type: "turn-end", text: asString(text), ...(mute === true && { can: {} }) }),
      },
      end: { can: {}, read: () => ({ type: "end" }) },
      fault: {
        can: {},
        read({ text }) {
          throw new Error(`in the plugin: ${String(text)}`);
        },
      },
    },
    source: ({ pid, subagent, usage }) => ({
      origin: { process: agentProcess(asNumber(pid) ?? 0) },
      subagent: asString(subagent),
      onHeld: tellHeld,
      usage: Array.isArray(usage) ? usage.map(reportedUsage) : undefined,
    }),
    write: ({ context, refuse, endTurn, notice }) =>
      (context ?? refuse ?? endTurn) ? { context, refuse, halt: endTurn, notice } : undefined,
  });
}
