import { existsSync } from "node:fs";
import { asArray, asObject, asString, type JsonObject } from "../../system/json";
import { agentProcess } from "../../system/processes/processes";
import type { Adapter, Moment, ReportedCall } from "../adapter";
import { commandHooks, gateEvent, hookOutput, sendBack, turnEnd } from "../kit/command-hooks";
import { describe, isAnswered } from "../kit/tools";
import { outcomeOf, TOOLS } from "./calls";
import { tellCaller, tellTerminalOf } from "./held-notice";
import { hasStandingText, refreshStandingText, standingFile } from "./standing-text";
import type { Environment } from "../../store/settings/home";

export const MACHINE_PROMPT = /^\s*<(?:task-notification|system-reminder|teammate-message)[\s>]/;

function isHeadless(env: Environment): boolean {
  return env.CLAUDE_CODE_ENTRYPOINT === "sdk-cli";
}

function readBatch(payload: JsonObject): Moment {
  const reported = asArray(payload.tool_calls).map((call) => asObject(call) ?? {});
  const batch = asString(reported[0]?.tool_use_id);
  const calls = reported.map((call): ReportedCall => {
    const described = describe(TOOLS, asString(call.tool_name) ?? "", call.tool_input);
    const id = asString(call.tool_use_id);
    return { ...described, ...outcomeOf(described.tool, call.tool_response), at: Date.now(), id, batch };
  });
  return { type: "batch", calls, userReply: calls.find(isAnswered)?.output };
}

/** `PostToolBatch` does the work: it alone sees a whole batch and a failed edit. */
const hooks = commandHooks({
  agent: "claude",
  events: {
    SessionStart: {
      can: { reachModel: true },
      read: (_payload, _origin, home) => ({
        type: "start",
        standing: hasStandingText(home) ? { maxLength: Infinity, ownTexts: [] } : undefined,
      }),
    },
    UserPromptSubmit: {
      can: { endTurn: true, reachModel: true },
      read({ prompt }) {
        const text = asString(prompt) ?? "";
        return { type: "prompt", text, human: !MACHINE_PROMPT.test(text) };
      },
    },
    PreToolUse: gateEvent(TOOLS, { hold: true, endTurn: true, refuse: true, reachModel: true }),
    PostToolUseFailure: {
      can: {},
      read: ({ tool_use_id: id, is_interrupt: interrupted }) => ({
        type: "outcome",
        callId: asString(id) ?? "",
        cancelled: interrupted === true,
      }),
    },
    PostToolBatch: { can: { hold: true, endTurn: true, reachModel: true }, read: readBatch },
    Stop: {
      can: { endTurn: true, reachModel: true },
      read: (payload) => turnEnd(payload, payload.last_assistant_message),
    },
    SessionEnd: { can: {}, read: () => ({ type: "end" }) },
  },

  source(payload, { env }) {
    const process = agentProcess(Number(env.CLAUDE_PID));
    const headless = isHeadless(env) ? process : undefined;
    return {
      origin: { cwd: env.CLAUDE_PROJECT_DIR ?? asString(payload.cwd), process },
      subagent: asString(payload.agent_id),
      onHeld: headless && ((notice: string): void => tellTerminalOf(headless.pid, notice)),
    };
  },

  write(reply, payload, { env }) {
    if (payload.hook_event_name === "SessionEnd" && reply.notice && isHeadless(env))
      tellCaller(agentProcess(Number(env.CLAUDE_PID))?.pid, reply.notice);
    if (payload.hook_event_name === "Stop") return sendBack(reply);
    const output = hookOutput(reply, payload);
    return reply.endTurn ? { continue: false, stopReason: reply.notice, ...output } : output;
  },
});

/**
 * Cursor and both Copilots can load Claude Code's hook files, but report no whole batches, so we would count nothing.
 * Their variables would not tell, since Claude Code inherits those when it is started from one of them.
 */
function isForeign(payload: JsonObject): boolean {
  const transcript = asString(payload.transcript_path);
  const isCopilots = !transcript || /GitHub\.copilot-chat[/\\]|[/\\]events\.jsonl$/i.test(transcript);
  return "cursor_version" in payload || ("timestamp" in payload && isCopilots);
}

export const claudeAdapter: Adapter = {
  ...hooks,
  read: (payload, home) => (isForeign(payload) ? undefined : hooks.read(payload, home)),
  prepare(payload, home) {
    if (payload.hook_event_name === "SessionStart") refreshStandingText(home);
  },
  refreshFiles(home) {
    if (existsSync(standingFile(home))) refreshStandingText(home);
  },
};
