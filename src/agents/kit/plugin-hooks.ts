import { writeSync } from "node:fs";
import type { ModelUsage } from "../../brake/budget/spend";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { agentProcess } from "../../system/processes/processes";
import type { Adapter, ReportedCall } from "../adapter";
import { countsIn } from "../history/usage";
import { beforeTool, commandHooks, type Details } from "./command-hooks";
import { describe, type Tools } from "./tools";

// The hook's side of plugin-bridge.ts.

const HOLDING: Details = {
  onStop: "hold",
  onHeld: (held) => void writeSync(2, `${JSON.stringify({ held })}\n`),
};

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
      start: () => ({ type: "start" }),
      prompt: ({ text }) => ({ type: "prompt", text: asString(text) ?? "", human: true }),
      "before-tool": ({ tool_name: name, tool_input: args }) => ({
        ...beforeTool(describe(tools, asString(name) ?? "", args), args),
        ...HOLDING,
      }),
      step(payload) {
        const calls = asArray(payload.calls).map((record) => callOf(asObject(record) ?? {}));
        const userReply = calls.find(({ toUser, ok }) => toUser === "asks" && ok)?.output;
        return { type: "step", calls, userReply, uninstructed: payload.uninstructed === true, ...HOLDING };
      },
      "turn-end": ({ text, mute }) => ({ type: "turn-end", text: asString(text), mute: mute === true }),
      end: () => ({ type: "end" }),
      fault({ text }) {
        throw new Error(`in the plugin: ${String(text)}`);
      },
    },
    source: ({ pid, subagent, usage }) => ({
      origin: { process: agentProcess(asNumber(pid) ?? 0) },
      subagent: asString(subagent),
      usage: Array.isArray(usage) ? usage.map(reportedUsage) : undefined,
    }),
    write: ({ context, refuse, halt, notice }) =>
      (context ?? refuse ?? halt) ? { context, refuse, halt, notice } : undefined,
  });
}
