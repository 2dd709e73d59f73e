import { writeSync } from "node:fs";
import type { ModelUsage, ReportedUsage } from "../../brake/budget/spend";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { agentProcess } from "../../system/processes/processes";
import { quotesAsCode } from "../../text/quotes-as-code";
import type { Adapter, Moment, ReportedCall } from "../adapter";
import { countsIn } from "../history/usage";
import { commandHooks, gateEvent, type Details } from "./command-hooks";
import { isAnswered, type Tools } from "./tools";

// The hook's side of plugin-protocol.ts.

function tellHeld(held: string): void {
  writeSync(2, `${JSON.stringify({ held })}\n`);
}

function reportedUsage(value: unknown): ReportedUsage {
  const count = countsIn(value);
  const { id, model, dollars } = asObject(value) ?? {};
  const tokens = { input: count("input"), cached: count("cached"), cacheWrite: count("cacheWrite") };
  return { ...tokens, output: count("output"), model: asString(model), dollars: asNumber(dollars), id: asString(id) };
}

/** What is particular to an agent with a plugin. */
export interface PluginDialect {
  agent: string;
  tools: Tools;
  /** Reads a finished call as the plugin passes it on. */
  callOf: (record: JsonObject) => ReportedCall;
  /** What the user replied, if the call was a question to them. As a rule that is its output. */
  replyIn?: (call: ReportedCall) => string | undefined;
  /** Reads what a response took, for a plugin that passes that on in the agent's own words. */
  usageOf?: (record: unknown) => ModelUsage;
}

function usualReply(call: ReportedCall): string | undefined {
  return isAnswered(call) ? call.output : undefined;
}

export function pluginHooks(dialect: PluginDialect): Adapter {
  const { agent, tools, callOf, replyIn = usualReply, usageOf = reportedUsage } = dialect;

  function readBatch(payload: JsonObject): Moment & Details {
    const calls = asArray(payload.calls).map((record) => callOf(asObject(record) ?? {}));
    const userReply = calls.map(replyIn).find((reply) => reply !== undefined);
    return { type: "batch", calls, userReply, uninstructed: payload.uninstructed === true };
  }

  const hooks = commandHooks({
    agent,
    events: {
      start: { can: { reachModel: true }, read: () => ({ type: "start" }) },
      // A step follows at once, and deals with any stop.
      prompt: {
        can: { reachModel: true },
        read: ({ text, machine }) => ({ type: "prompt", text: asString(text) ?? "", human: machine !== true }),
      },
      "before-tool": gateEvent(tools, { hold: true, refuse: true, reachModel: true }),
      "after-tool": { can: { reachModel: true }, read: readBatch },
      step: { can: { hold: true, endTurn: true, reachModel: true }, read: readBatch },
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
    source: ({ pid, job, chat, subagent, usage, has_command: hasCommand }) => ({
      origin: { process: agentProcess(asNumber(pid) ?? 0), job: asString(job), chat: asString(chat) },
      subagent: asString(subagent),
      hasSlashCommand: hasCommand === true,
      onHeld: tellHeld,
      usage: asArray(usage).length > 0 ? asArray(usage).map(usageOf) : undefined,
    }),
    write({ context, refuse, endTurn, notice, isOldNews }, { chat }) {
      if (!context && !refuse && !endTurn) return undefined;
      // A chat shows Markdown, and what we quote of the agent must stay text there.
      return {
        context,
        refuse,
        halt: endTurn,
        old_news: isOldNews,
        notice: notice && chat ? quotesAsCode(notice) : notice,
      };
    },
  });

  return {
    ...hooks,
    read(payload, home) {
      const event = hooks.read(payload, home);
      return event && { ...event, can: { ...event.can, ...asObject(payload.can) } };
    },
  };
}
