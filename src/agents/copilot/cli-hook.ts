import { writeSync } from "node:fs";
import type { CallResult } from "../../brake/call";
import type { Origin } from "../../brake/entry";
import { sessionKey, storedSessions, waitingSessions } from "../../store/sessions/session-log";
import type { Home } from "../../store/settings/home";
import { waitUntil } from "../../system/disk/busy";
import { modifiedAt } from "../../system/files";
import { asObject, asString, parseJson, valueAt, type JsonObject } from "../../system/json";
import { linesFromEnd } from "../../system/reading/tail";
import type { Adapter, Moment, Powers, ReportedCall } from "../adapter";
import { beforeCall, commandHooks, denial, hookOutput, sendBack, turnEnd, type Details } from "../kit/command-hooks";
import { interruptIfHeadless } from "../kit/headless";
import { hookCaller } from "../kit/hook-caller";
import { isAnswered, type Description } from "../kit/tools";
import { runInShell, runsReadUnasked } from "./background";
import { eventsFile } from "./folder";
import { takeCompaction } from "./notes";
import { awaitRecords, batchOf, latestResponse, recordOf, WRITE_DELAY_MS } from "./recent";
import { cliCommandOutcome, cliErrorOutcome, isTyped } from "./results";
import { argumentsOf, describeCall, readsShell } from "./tools";

/** How many of the latest sessions are searched for a subagent's parent. */
const CANDIDATES = 8;

/** A subagent names only its parent, which may be a subagent too, and only a main agent has a transcript. */
function mainSessionOf(home: Home, parent: string): string {
  if (modifiedAt(eventsFile(home, parent)) !== undefined) return parent;
  const sessions = storedSessions(home).flatMap(({ key }) => /^copilot\.(.*)/.exec(key)?.[1] ?? []);
  const holding = (): string | undefined =>
    sessions.slice(0, CANDIDATES).find((session) => latestResponse(eventsFile(home, session), parent));
  waitUntil(() => holding() !== undefined, WRITE_DELAY_MS);
  return holding() ?? parent;
}

function resultOf({ tool }: Description, text: string, error: string | undefined): CallResult {
  if (error !== undefined) return cliErrorOutcome(error);
  return tool === "shell" ? cliCommandOutcome(text) : { ok: true, output: text };
}

function finishedCall(payload: JsonObject, { transcript }: Origin): ReportedCall {
  const call = { ...describeCall(payload.tool_name, payload.tool_input), at: Date.now() };
  const text = asString(valueAt(payload, "tool_result", "text_result_for_llm")) ?? "";
  const result = resultOf(call, text, asString(payload.error));
  const looksAtShell = result.ok && readsShell(call.name);
  // A failure in the wrong batch would count too often. A call that worked is not worth the wait.
  if (!result.ok || looksAtShell) awaitRecords(transcript, payload.timestamp);
  const run = looksAtShell && runInShell(asObject(payload.tool_input)?.shellId, text, transcript);
  return run || { ...call, ...result, batch: batchOf(latestResponse(transcript, asString(payload.agent_id))) };
}

/** Copilot CLI shows such a line while the hook is still running. */
function showProgress(message: string): void {
  writeSync(1, `${JSON.stringify({ type: "progress", message })}\n`);
}

const BEFORE_CALL: Powers = { hold: true, refuse: true, reachModel: true, lastResort: true };
const HEADLESS = /^(?:\S*node \S*)?\S*copilot\S* (?:.* )?(?:-p|--prompt)[ =]/;

function afterTool(payload: JsonObject, origin: Origin): Moment & Details {
  const call = finishedCall(payload, origin);
  const userReply = isAnswered(call) ? call.output : undefined;
  return {
    type: "batch",
    calls: [...runsReadUnasked(origin.transcript, asString(payload.agent_id)), call],
    userReply,
    onHandled: ({ notice }) => notice && showProgress(notice),
  };
}

/** Another hook that allows a call makes Copilot CLI skip the request for permission. The latest command shows that. */
function skipsPermission(transcript: string | undefined): boolean {
  let ran: unknown;
  for (const line of linesFromEnd(transcript)) {
    const { type, data } = recordOf(asObject(parseJson(line)) ?? {});
    if (ran === undefined && data.shellExecution) ran = data.toolCallId;
    if (ran === undefined) continue;
    if (data.hookType === "permissionRequest") return false;
    if (type === "tool.execution_start" && data.toolCallId === ran && !readsShell(data.toolName)) return true;
    if (type === "tool.execution_start" && data.toolCallId === ran) ran = undefined;
  }
  return false;
}

/** Refusing a call does not end the turn. Refusing the permission that a command or a write asks for next does. */
function endsAtPermission({ tool }: Description, origin: Origin, home: Home, timestamp: unknown): boolean {
  const asksPermission = tool === "shell" || tool === "edit";
  if (!asksPermission || !waitingSessions(home).includes(sessionKey(origin))) return false;
  awaitRecords(origin.transcript, timestamp);
  return !skipsPermission(origin.transcript);
}

const hooks = commandHooks({
  agent: "copilot",
  events: {
    SessionStart: { can: { reachModel: true }, read: () => ({ type: "start" }) },
    UserPromptSubmit: {
      can: { endTurn: true, reachModel: true },
      read({ prompt, agent_id: subagent }) {
        const text = asString(prompt) ?? "";
        return { type: "prompt", text, human: !subagent && isTyped(text) };
      },
    },
    PreToolUse: {
      can: BEFORE_CALL,
      gate: true,
      read({ tool_name: name, tool_input: args, timestamp }, origin, home) {
        const call = describeCall(name, args);
        const endTurn = endsAtPermission(call, origin, home, timestamp);
        return { ...beforeCall(call, argumentsOf(args)), can: { ...BEFORE_CALL, endTurn } };
      },
    },
    PermissionRequest: { can: { hold: true, endTurn: true }, gate: true, read: () => ({ type: "batch", calls: [] }) },
    PostToolUse: { can: { hold: true, reachModel: true }, read: afterTool },
    PostToolUseFailure: { can: { hold: true, reachModel: true }, read: afterTool },
    PreCompact: { can: {} },
    Stop: {
      can: { endTurn: true, reachModel: true },
      read: (payload, { transcript }) => turnEnd(payload, latestResponse(transcript)?.text),
    },
    SessionEnd: {
      can: {},
      read({ timestamp }, { transcript }) {
        // The usage of the last response may not be on the disk yet.
        awaitRecords(transcript, timestamp);
        return { type: "end" };
      },
    },
  },

  source(payload, home) {
    const [subagent, parent] = [asString(payload.agent_id), asString(payload.parent_agent_id)];
    const session = parent ? mainSessionOf(home, parent) : String(payload.session_id);
    const cwd = home.env.COPILOT_PROJECT_DIR ?? asString(payload.cwd);
    const reachesModel = !subagent && /^(?:PostToolUse|UserPrompt)/.test(String(payload.hook_event_name));
    return {
      origin: { session, cwd, transcript: eventsFile(home, session), process: hookCaller() },
      subagent,
      onHeld: showProgress,
      interrupt: () => interruptIfHeadless(HEADLESS),
      uninstructed: reachesModel && takeCompaction(home, session),
    };
  },

  write(reply, payload) {
    const { context: additionalContext, refuse, endTurn, notice } = reply;
    switch (payload.hook_event_name) {
      case "Stop":
        return sendBack(reply);
      case "PermissionRequest":
        return endTurn ? { behavior: "deny", message: notice, interrupt: true } : undefined;
      case "UserPromptSubmit":
        if (endTurn) return { decision: "block", reason: notice };
        break;
      case "PreToolUse":
        // To end the turn, the call has to get as far as its request for permission.
        if (refuse) return endTurn ? undefined : denial(refuse);
    }
    if (!additionalContext) return undefined;
    // A prompt from a VS Code window without a folder looks like one of Copilot CLI's. Each reads one of the two.
    return { additionalContext, ...hookOutput({ context: additionalContext }, payload) };
  },
});

/** This one event comes in camel case, whatever the hook file asks for. */
function inUsualWords(payload: JsonObject): JsonObject {
  if (payload.hookName !== "permissionRequest") return payload;
  return { ...payload, hook_event_name: "PermissionRequest", session_id: payload.sessionId };
}

export const cliHooks: Adapter = {
  ...hooks,
  read(payload, home) {
    const endsSubagent = payload.hook_event_name === "Stop" && payload.agent_id;
    return endsSubagent ? undefined : hooks.read(inUsualWords(payload), home);
  },
  write: (reply, payload, home) => hooks.write(reply, inUsualWords(payload), home),
};
