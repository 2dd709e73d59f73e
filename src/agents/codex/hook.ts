import { asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { Adapter, Moment } from "../adapter";
import { beforeCall, commandHooks, hookOutput, sendBack, turnEnd, type EventReader } from "../kit/command-hooks";
import { interruptIfHeadless } from "../kit/headless";
import { hookCaller } from "../kit/hook-caller";
import { describeCall } from "./calls";
import { hasMovedOn, readRecent, type Recent } from "./recent";

export const MACHINE_PROMPT =
  /^\s*(?:\[Agent Brake|<(?:hook_prompt|subagent_notification|heartbeat|codex_internal_context)[\s>])/;
const HEADLESS = /^\S*codex[\w-]* (?:-\S+ (?:\S.*? )??)*?(?:exec|e) /;
const DAEMON = /\bapp-server\b/;
/** The most that Codex allows a hook while it is interrupted or ending. */
const PARTING_SECONDS = 3;

export function replyIn(name: string, response: string | undefined): string | undefined {
  const answers = describeCall(name, {}).toUser ? asObject(asObject(parseJson(response))?.answers) : undefined;
  return answers && Object.keys(answers).length > 0 ? JSON.stringify(answers) : undefined;
}

function readBatch(payload: JsonObject, { call, batch }: Recent): Moment {
  const name = asString(payload.tool_name) ?? "";
  const described = describeCall(name, payload.tool_input);
  const response = asString(payload.tool_response);
  // Without the transcript a command has no exit code, and the engine goes by its output.
  const finished = call ?? { ...described, ok: true, output: described.tool === "shell" ? response : undefined };
  const amongMissed = !finished.ok && finished.tool !== "shell";
  const calls = amongMissed ? [] : [{ ...finished, at: Date.now(), batch }];
  return { type: "batch", calls, userReply: replyIn(name, response) };
}

function readTurnEnd(payload: JsonObject): Moment {
  return turnEnd(payload, payload.last_assistant_message);
}

/** Reads an event with what the transcript adds to its payload. */
function withTranscript(momentOf: (payload: JsonObject, recent: Recent) => Moment): EventReader {
  return (payload) => {
    const file = asString(payload.transcript_path);
    const finished = payload.hook_event_name === "PostToolUse" ? asString(payload.tool_use_id) : undefined;
    const recent = readRecent(file, finished);
    const moment = momentOf(payload, recent);
    const abandoned = (): boolean => moment.type !== "turn-end" && hasMovedOn(file, recent.batch);
    return { ...moment, missed: recent.missed, abandoned };
  };
}

// The installed hooks follow from this table, and every user must approve a hook again when it changes.
const hooks = commandHooks({
  agent: "codex",
  events: {
    SessionStart: { can: { reachModel: true }, read: () => ({ type: "start" }) },
    UserPromptSubmit: {
      can: { endTurn: true, reachModel: true },
      read({ prompt, agent_id: subagent }) {
        const text = asString(prompt) ?? "";
        return { type: "prompt", text, human: !subagent && !MACHINE_PROMPT.test(text) };
      },
    },
    PreToolUse: {
      can: { hold: true, refuse: true, reachModel: true, lastResort: true },
      gate: true,
      read: withTranscript(({ tool_name: name, tool_input: args }) =>
        beforeCall(describeCall(asString(name) ?? "", args), args),
      ),
    },
    PostToolUse: { can: { hold: true, reachModel: true }, read: withTranscript(readBatch) },
    // It holds a model that did not wait for a held script. A goal starts its turns without any other hook.
    Stop: { can: { hold: true, endTurn: true, reachModel: true, lastResort: true }, read: withTranscript(readTurnEnd) },
    Interrupt: { can: {}, seconds: PARTING_SECONDS, read: readTurnEnd },
    SessionEnd: { can: {}, seconds: PARTING_SECONDS, read: () => ({ type: "end" }) },
  },

  source(payload) {
    const subagent = asString(payload.agent_id);
    const transcript = subagent ? undefined : asString(payload.transcript_path);
    return {
      origin: { transcript, process: hookCaller(DAEMON) },
      subagent,
      interrupt: () => interruptIfHeadless(HEADLESS),
    };
  },

  // Codex drops a reply that has a key it does not expect, and with `continue: false` even the refusal.
  write(reply, payload) {
    if (payload.hook_event_name === "Stop") return sendBack(reply);
    if (reply.endTurn) return { decision: "block", reason: reply.notice };
    if (reply.refuse) return hookOutput({ refuse: reply.refuse }, payload);
    return reply.context ? { systemMessage: reply.notice, ...hookOutput(reply, payload) } : undefined;
  },
});

export const codexAdapter: Adapter = {
  ...hooks,
  // Codex runs no hook after a patch or an MCP call that fails, so we look for the last one before the next.
  alwaysRunsFor: ["*** Begin Patch", '"tool_name":"mcp__'],
};
