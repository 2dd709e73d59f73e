import { basename, dirname, join } from "node:path";
import type { Origin } from "../../brake/entry";
import { asArray, asObject, asString, parseJson, valueAt, type JsonObject } from "../../system/json";
import { linesFromEnd } from "../../system/reading/tail";
import type { Adapter, Moment, Powers } from "../adapter";
import { beforeCall, commandHooks, hookOutput, sendBack, turnEnd, type Details } from "../kit/command-hooks";
import { interruptIfHeadless, withPromptFlag } from "../kit/headless";
import { hookCaller } from "../kit/hook-caller";
import { describe, isAnswered } from "../kit/tools";
import { callOf, partsWith, TOOLS } from "./calls";

/** Qwen Code waits no longer for a hook, whatever its timeout, and a late one before a request fails the turn. */
const SECONDS = 60;
const BEFORE_CALL: Powers = { hold: true, refuse: true };
/** As a server for an editor, one process has many sessions. */
const SERVER = /--(?:experimental-)?acp\b/;
const HEADLESS = withPromptFlag("qwen");

/** The response that made a call. A payload does not name it, but the transcript does. */
function responseBehind(callId: unknown, { transcript, session }: Origin, subagent: unknown): string | undefined {
  const file =
    transcript && typeof subagent === "string"
      ? join(dirname(dirname(transcript)), "subagents", basename(session), `agent-${basename(subagent)}.jsonl`)
      : transcript;
  let found = false;
  for (const line of linesFromEnd(file)) {
    const record = line.includes('"assistant"') ? asObject(parseJson(line)) : undefined;
    found ||= partsWith(valueAt(record, "message", "parts"), "functionCall").some(({ id }) => id === callId);
    // A subagent's calls follow the record of their response, each in one of its own.
    if (found && record?.usageMetadata) return asString(record.uuid);
  }
  return undefined;
}

function batchOf(
  reports: (readonly [call: JsonObject, result: JsonObject])[],
  origin: Origin,
  subagent: unknown,
): Moment {
  const calls = reports.map(([{ tool_name: name, tool_input: args, tool_call_id: id }, result]) => ({
    ...callOf(name, args, result),
    batch: responseBehind(id, origin, subagent),
  }));
  return { type: "batch", calls, userReply: calls.find(isAnswered)?.output };
}

function readFinished(payload: JsonObject, origin: Origin): Moment {
  const error = payload.is_interrupt === true ? "[Operation Cancelled]" : payload.error;
  const output = valueAt(payload, "tool_response", "llmContent");
  return batchOf([[payload, { output, error }]], origin, payload.agent_id);
}

/** Only this event tells of a call that never started, such as one of an unknown tool. An editor's sessions lack it. */
function readUnstarted(payload: JsonObject, origin: Origin): Moment {
  const reports = asArray(payload.tool_calls)
    .map((call) => asObject(call) ?? {})
    .filter((call) => valueAt(call, "tool_response", "execution_status") === "not_started")
    .map((call) => [call, { error: valueAt(call, "tool_response", "error") ?? "[Operation Cancelled]" }] as const);
  return batchOf(reports, origin, payload.agent_id);
}

/** This event also comes between steps. Then the model has been asked under the same id, as the transcript shows. */
function isNewPrompt({ prompt, submitted_prompt: submitted, prompt_id: id }: JsonObject, transcript?: string): boolean {
  if (submitted || !prompt) return Boolean(submitted);
  for (const line of linesFromEnd(transcript)) if (line.includes(`"prompt_id":${JSON.stringify(id)}`)) return false;
  return true;
}

function readRequest(payload: JsonObject, { transcript }: Origin): Moment & Details {
  if (!isNewPrompt(payload, transcript)) return { type: "batch", calls: [] };
  const text = asString(payload.submitted_prompt ?? payload.prompt) ?? "";
  return { type: "prompt", text, human: true, can: { endTurn: true, reachModel: true } };
}

const hooks = commandHooks({
  agent: "qwen",
  events: {
    SessionStart: { can: { reachModel: true }, read: () => ({ type: "start" }) },
    UserPromptSubmit: { can: { hold: true, endTurn: true, reachModel: true }, seconds: SECONDS, read: readRequest },
    PreToolUse: {
      can: BEFORE_CALL,
      gate: true,
      seconds: SECONDS,
      read: ({ tool_name: name, tool_input: args, agent_id: subagent }) => ({
        ...beforeCall(describe(TOOLS, asString(name) ?? "", args), args),
        // No hook comes before a subagent's request, so none can end its turn.
        can: { ...BEFORE_CALL, lastResort: subagent !== undefined },
        chosenBeforeAnswer: true,
      }),
    },
    PostToolUse: { can: { reachModel: true }, read: readFinished },
    PostToolUseFailure: { can: { reachModel: true }, read: readFinished },
    PostToolBatch: { can: { reachModel: true }, gate: true, read: readUnstarted },
    Stop: {
      can: { endTurn: true, reachModel: true },
      read: (payload) => turnEnd(payload, payload.last_assistant_message),
    },
    SessionEnd: { can: {}, read: () => ({ type: "end" }) },
  },

  source: (payload) => ({
    origin: { process: hookCaller(SERVER) },
    subagent: asString(payload.agent_id),
    interrupt: () => interruptIfHeadless(HEADLESS),
  }),

  write(reply, payload) {
    if (payload.hook_event_name === "Stop") return sendBack(reply);
    return reply.endTurn ? { decision: "block", reason: reply.notice } : hookOutput(reply, payload);
  },
});

export const qwenAdapter: Adapter = { ...hooks, alwaysRunsFor: ['"not_started"'] };
