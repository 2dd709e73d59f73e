import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { keep, timeOf, type RecordReader } from "../history/history";
import type { TraceEvent } from "../trace/format";
import { callOfItem, commandLine, describeCall, rejectedPatch, textsOf, type Finished } from "./calls";
import { MACHINE_PROMPT, replyIn } from "./hook";
import { lineOf, type Line } from "./rollout";

type Request = Extract<Line, { type: "request" }> & { finished?: boolean };

const SHELL_TOOL = /^(?:exec_command|shell|shell_command|container\.exec)$/;
/** Scripts and polls, for which Codex runs no hook: what they bring about is recorded by itself. */
const CARRIER = /^(?:exec|wait|write_stdin)$/;
const EXIT_LINE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const OUTPUT_LINE = /^Output:\n?/m;

/** Older releases record no items, and a command's end only in what the model was told. */
function endingIn(text: string): Pick<Finished, "ok" | "exitCode" | "output"> | undefined {
  const fields = text.startsWith("{") ? asObject(parseJson(text)) : undefined;
  const body = OUTPUT_LINE.exec(text);
  const stated = fields
    ? asObject(fields.metadata)?.exit_code
    : Number(EXIT_LINE.exec(text.slice(0, body?.index))?.[1]);
  const exitCode = asNumber(stated);
  const output = fields ? asString(fields.output) : body ? text.slice(body.index + body[0].length) : "";
  return exitCode === undefined ? undefined : { ok: exitCode === 0, exitCode, output };
}

function callOfResult({ name, input }: Request, text: string): Finished | undefined {
  if (CARRIER.test(name) || text.includes("[Agent Brake")) return undefined;
  const args = asObject(parseJson(input));
  if (!SHELL_TOOL.test(name) && name !== "apply_patch") return { ...describeCall(name, args), ok: true };
  const command = name === "apply_patch" ? input : commandLine(args?.cmd ?? args?.command);
  const ending = endingIn(text);
  return ending && { ...describeCall(name === "apply_patch" ? name : "Bash", { command }), ...ending };
}

function spokenIn(payload: JsonObject): Pick<Extract<TraceEvent, { text: unknown }>, "type" | "text"> | undefined {
  if (payload.type === "task_complete") return { type: "turn-end", text: asString(payload.last_agent_message) };
  const item = asObject(payload.item);
  if (payload.type !== "user_message" && item?.type !== "UserMessage") return undefined;
  const text = textsOf(payload.message ?? item?.content).join("\n");
  return MACHINE_PROMPT.test(text) ? undefined : { type: "prompt", text };
}

export function rolloutReader(): RecordReader {
  const requests = new Map<string, Request>();
  const place = { step: undefined, subagent: undefined };
  let [at, ownFrom, answered] = [0, 0, true];
  let batch: string | undefined;

  function callIn(line: Line): Finished | undefined {
    if (line.type === "turn") return undefined;
    if (line.type === "request") {
      if (answered) batch = line.id;
      keep(requests, line.id, line);
      return undefined;
    }
    const request = requests.get(line.id);
    if (line.type === "item") {
      const call = callOfItem(line.item);
      if (call && request) request.finished = true;
      return call;
    }
    requests.delete(line.id);
    if (!request || request.finished) return undefined;
    return rejectedPatch(request.input, line.output) ?? callOfResult(request, textsOf(line.output).join("\n"));
  }

  return (record) => {
    const payload = asObject(record.payload) ?? {};
    // A subagent's transcript opens with a copy of its parent's.
    ownFrom = asNumber(payload.subagent_history_start_ordinal) ?? ownFrom;
    if ((asNumber(record.ordinal) ?? Infinity) < ownFrom) return [];
    at = timeOf(record) || at;
    const spoken = spokenIn(payload);
    if (spoken) return [{ ...place, ...spoken }];
    const line = lineOf(record);
    if (!line) return [];
    const call = callIn(line);
    if (line.type !== "item") answered = line.type !== "request";
    if (call && line.type === "result" && replyIn(call.name, asString(line.output)))
      return [{ ...place, type: "prompt", text: undefined }];
    return call ? [{ ...place, type: "call", call: { ...call, at, batch } }] : [];
  };
}
