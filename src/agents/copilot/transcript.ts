import { join } from "node:path";
import { REFUSED, type Call, type CallResult } from "../../brake/call";
import { asString, valueAt, type JsonObject } from "../../system/json";
import { keep, timeOf, type RecordReader, type TranscriptFormat } from "../history/history";
import type { Description } from "../kit/tools";
import { eventOfCall, type TraceEvent } from "../trace/event";
import { copilotFolder } from "./folder";
import { recordOf, responseOf } from "./recent";
import { cliCommandOutcome, cliErrorOutcome, cliResultIn, isTyped, shellStillRunning } from "./results";
import { describeCall, readsShell } from "./tools";
import { copilotUsage } from "./usage";

/** All looks at a command that was left running share a batch, and so count once. */
type Started = Description & Pick<Call, "batch">;

const REFUSAL_CODES = ["denied", "rejected"];

function outcomeOf({ tool }: Description, data: JsonObject, text: string): CallResult {
  if (data.success === false) {
    const isRefused = REFUSAL_CODES.includes(String(valueAt(data, "error", "code")));
    return isRefused ? REFUSED : cliErrorOutcome(asString(valueAt(data, "error", "message")) ?? text);
  }
  return tool === "shell" ? cliCommandOutcome(text) : { ok: true, output: text };
}

function reader(): RecordReader {
  const batches = new Map<string, string | undefined>();
  const started = new Map<string, Started>();
  /** By shell, the commands that were left running. */
  const running = new Map<string, Started>();
  let at = 0;

  function finished(data: JsonObject): Call | undefined {
    const id = String(data.toolCallId);
    const described = started.get(id);
    if (!described) return undefined;
    started.delete(id);
    const text = cliResultIn(data);
    const shell = described.tool === "shell" ? shellStillRunning(text) : undefined;
    if (shell !== undefined) keep(running, shell, { batch: id, ...described });
    return { batch: batches.get(id), ...described, ...outcomeOf(described, data, text), at };
  }

  return (line): TraceEvent[] => {
    const { type, data, subagent = asString(data.parentToolCallId) } = recordOf(line);
    at = timeOf(line) || at;
    switch (type) {
      case "user.message": {
        const text = asString(data.content) ?? "";
        return !subagent && isTyped(text) ? [{ subagent, type: "prompt", text }] : [];
      }
      case "assistant.message": {
        const { id, text, callIds } = responseOf(data);
        for (const call of callIds) keep(batches, call, id);
        return callIds.length === 0 && text && !subagent ? [{ subagent, type: "turn-end", text }] : [];
      }
      case "tool.execution_start": {
        const command = readsShell(data.toolName) && running.get(String(valueAt(data, "arguments", "shellId")));
        keep(started, String(data.toolCallId), command || describeCall(data.toolName, data.arguments));
        return [];
      }
      case "tool.execution_complete": {
        const call = finished(data);
        return call ? [eventOfCall(call, subagent)] : [];
      }
      default:
        return [];
    }
  };
}

export const cliTranscripts: TranscriptFormat = {
  folders: (home) => [join(copilotFolder(home), "session-state")],
  isTranscript: /^[^/]+(?:\/events)?\.jsonl$/,
  identify(line) {
    const { type, data } = recordOf(line);
    const session = asString(data.sessionId);
    // VS Code's transcript opens in the same way, but holds no results.
    if (type !== "session.start" || !session || data.vscodeVersion) return undefined;
    return { session, cwd: asString(valueAt(data, "context", "cwd")) };
  },
  reader,
  usage: copilotUsage.format,
};
