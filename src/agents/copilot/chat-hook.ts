import { existsSync } from "node:fs";
import type { CallResult } from "../../brake/call";
import type { Origin } from "../../brake/entry";
import type { Home } from "../../store/settings/home";
import { waitUntil } from "../../system/disk/busy";
import { modifiedAt, readText } from "../../system/files";
import { asObject, asString, type JsonObject } from "../../system/json";
import type { Adapter, Moment, ReportedCall } from "../adapter";
import { beforeCall, commandHooks, hookOutput, sendBack, turnEnd, type Details } from "../kit/command-hooks";
import { hookCaller } from "../kit/hook-caller";
import { callIdOf, ChatTurn, hasOnlyCancelledTurns, type ChatCall } from "./chat-turn";
import { startCounting, takeUsage } from "./chat-usage";
import { workspaceOf } from "./folder";
import { allAnnounced, announce, announced, withdraw } from "./handover";
import { takeCompaction } from "./notes";
import { latestResponse } from "./recent";
import { chatOutcome, isTyped } from "./results";
import { describeCall } from "./tools";
import { isAnswered } from "../kit/tools";

// VS Code's chat does not wait for the hook after a call. That one only counts, and the hook before the next holds.

/** For the hook of the previous command, which may have started a moment after this one. */
const COUNT_WAIT_MS = 10_000;
/** The terminal watcher has the exit code about a second before the hook starts, as a rule. */
const EXIT_CODE_WAIT_MS = 1500;
/** An edit is written to disk a moment after its hook has started. */
const JUST_EDITED_MS = 2000;

function awaitCounting(home: Home, session: string, turn: ChatTurn): void {
  for (const { call, exitCode } of allAnnounced(home).filter((note) => note.session === session)) {
    const returned = turn.calls.find(({ id }) => id === call)?.returned ?? (exitCode === undefined ? undefined : true);
    if (returned) waitUntil(() => !announced(home, session, call), COUNT_WAIT_MS);
    if (returned !== undefined) withdraw(home, session, call);
  }
}

/** The error itself is recorded nowhere, so each call is given one of its own. */
function thrownBy({ id, name, args }: ChatCall, turn: ChatTurn): ReportedCall {
  const call = describeCall(name, args);
  const file = asString(args.filePath);
  const output = file && !existsSync(file) ? `${file} does not exist` : `${name} rejected ${call.input}`;
  return { ...call, id, ok: false, output, at: Date.now(), batch: turn.batchOf(id) };
}

/** Only those since the last call that returned: older ones were reported in their time. */
function thrownCalls(turn: ChatTurn): ReportedCall[] {
  const older = turn.calls.findIndex(({ returned }) => returned);
  const latest = older < 0 ? turn.calls : turn.calls.slice(0, older);
  const thrown = latest.filter(({ returned }) => returned === false).slice(0, 16);
  return thrown.reverse().map((call) => thrownBy(call, turn));
}

/** A replacement that found nothing is reported like any other, so the file has to tell. */
function missedReplacement(args: unknown): CallResult | undefined {
  const { filePath: file, oldString: old, newString: fresh } = asObject(args) ?? {};
  if (typeof file !== "string" || typeof old !== "string" || typeof fresh !== "string") return undefined;
  if (Date.now() - (modifiedAt(file) ?? Infinity) < JUST_EDITED_MS) return undefined;
  const squeezed = (text: string): string => text.replace(/\s+/g, "");
  const content = squeezed(readText(file) ?? "");
  if (content.includes(squeezed(old)) || content.includes(squeezed(fresh))) return undefined;
  return { ok: false, output: `String replacement failed: the text to replace is not in ${file}` };
}

function exitCodeOf(home: Home, session: string, call: string): number | undefined {
  const isDue = (): boolean => {
    const note = announced(home, session, call);
    return note?.watched === true && note.exitCode === undefined;
  };
  waitUntil(() => !isDue(), EXIT_CODE_WAIT_MS);
  return announced(home, session, call)?.exitCode;
}

function finishedCall(payload: JsonObject, { session }: Origin, home: Home): ReportedCall {
  const call = describeCall(payload.tool_name, payload.tool_input);
  const result = asString(payload.tool_response) ?? "";
  const exitCode = call.tool === "shell" ? exitCodeOf(home, session, callIdOf(payload.tool_use_id)) : undefined;
  const missed = call.tool === "edit" ? missedReplacement(payload.tool_input) : undefined;
  return { ...call, ...(missed ?? chatOutcome(call, result, exitCode)), at: Date.now() };
}

function readPrompt({ prompt }: JsonObject, origin: Origin, home: Home): Moment & Details {
  const { session, transcript } = origin;
  const text = asString(prompt) ?? "";
  const subagent = new ChatTurn(transcript).delegations.at(-1)?.id;
  if (subagent) return { type: "prompt", text, human: false, subagent };
  for (const note of allAnnounced(home)) if (note.session === session) withdraw(home, session, note.call);
  startCounting(home, origin);
  const uninstructed = takeCompaction(home, session) || hasOnlyCancelledTurns(transcript);
  return { type: "prompt", text, human: isTyped(text), uninstructed };
}

function readComingCall(payload: JsonObject, origin: Origin, home: Home): Moment & Details {
  const { session, transcript } = origin;
  const [id, turn] = [callIdOf(payload.tool_use_id), new ChatTurn(transcript)];
  const call = describeCall(payload.tool_name, payload.tool_input);
  const subagent = turn.subagentAt(id);
  awaitCounting(home, session, turn);
  return {
    ...beforeCall(call, payload.tool_input),
    subagent,
    chosenBeforeAnswer: true,
    missed: thrownCalls(turn),
    usage: takeUsage(home, origin),
    uninstructed: !subagent && takeCompaction(home, session),
    onHandled({ refuse }) {
      if (call.tool === "shell" && !refuse)
        announce(home, { session, call: id, workspace: workspaceOf(transcript) }, call.input);
    },
  };
}

function readFinishedCall(payload: JsonObject, origin: Origin, home: Home): Moment & Details {
  const [id, turn] = [callIdOf(payload.tool_use_id), new ChatTurn(origin.transcript)];
  const call = { ...finishedCall(payload, origin, home), batch: turn.batchOf(id) };
  return {
    type: "batch",
    calls: [call],
    userReply: isAnswered(call) ? call.output : undefined,
    subagent: turn.subagentAt(id),
    onHandled: () => withdraw(home, origin.session, id),
  };
}

function readTurnEnd(payload: JsonObject, origin: Origin, home: Home): Moment & Details {
  const turn = new ChatTurn(origin.transcript);
  awaitCounting(home, origin.session, turn);
  const ending = turnEnd(payload, latestResponse(origin.transcript)?.text);
  return { ...ending, missed: thrownCalls(turn), usage: takeUsage(home, origin) };
}

export const chatHooks: Adapter = commandHooks({
  agent: "copilot",
  events: {
    SessionStart: { can: { reachModel: true }, read: () => ({ type: "start" }) },
    UserPromptSubmit: { can: { endTurn: true, reachModel: true }, read: readPrompt },
    PreToolUse: { can: { hold: true, refuse: true, reachModel: true }, gate: true, read: readComingCall },
    PostToolUse: { can: { reachModel: true }, read: readFinishedCall },
    Stop: { can: { endTurn: true, reachModel: true }, read: readTurnEnd },
  },

  source: () => ({ origin: { process: hookCaller() } }),

  write(reply, payload) {
    const hookEventName = payload.hook_event_name;
    const { context, refuse, endTurn, notice } = reply;
    if (endTurn && hookEventName === "UserPromptSubmit") return { decision: "block", reason: notice };
    if (endTurn) return { continue: false, stopReason: notice };
    if (!context && !refuse) return undefined;
    if (hookEventName === "Stop") return { hookSpecificOutput: { hookEventName, ...sendBack(reply) } };
    return hookOutput(reply, payload);
  },
});
