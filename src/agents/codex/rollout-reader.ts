import { asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { keep, timeOf, type RecordReader } from "../history/history";
import type { TraceEvent } from "../trace/event";
import { callOfItem, describeCall, rejectedPatch, textsOf, type Finished } from "./calls";
import { MACHINE_PROMPT, replyIn } from "./hook";
import { lineOf, type Line } from "./rollout";
import { concernsCommands, ToldCommands, toldIn, type Request } from "./told-commands";

function callOfResult({ name, input }: Request, text: string): Finished[] {
  if (name !== "apply_patch") return [{ ...describeCall(name, asObject(parseJson(input))), ok: true }];
  const { exitCode, output } = toldIn(text);
  return exitCode === undefined
    ? []
    : [{ ...describeCall(name, { command: input }), ok: exitCode === 0, exitCode, output }];
}

function spokenIn(payload: JsonObject, at: number): TraceEvent | undefined {
  if (payload.type === "task_complete") {
    const message = asString(asObject(payload.error)?.message);
    return { type: "turn-end", text: asString(payload.last_agent_message), ...(message && { error: { message, at } }) };
  }
  const item = asObject(payload.item);
  if (payload.type !== "user_message" && item?.type !== "UserMessage") return undefined;
  const text = textsOf(payload.message ?? item?.content).join("\n");
  return MACHINE_PROMPT.test(text) ? undefined : { type: "prompt", text };
}

export function rolloutReader(): RecordReader {
  const requests = new Map<string, Request>();
  /** The ids of the calls that have been read: one call may be recorded in several ways. */
  const read = new Map<string, true>();
  const commands = new ToldCommands();
  /** This release records an item for every command. */
  let hasItems = false;
  let [at, ownFrom, answered] = [0, 0, true];
  let batch: string | undefined;

  function callsIn(line: Line): Finished[] {
    if (line.type === "turn") return [];
    if (line.type === "request") {
      if (answered) batch = line.id;
      read.delete(line.id);
      keep(requests, line.id, line);
      return [];
    }
    if (line.type === "item") {
      hasItems ||= line.item.type === "CommandExecution";
      const call = line.id && read.has(line.id) ? undefined : callOfItem(line.item);
      if (call) keep(read, line.id, true);
      return call ? [call] : [];
    }
    const request = requests.get(line.id);
    requests.delete(line.id);
    if (!request || read.has(line.id)) return [];
    const rejected = rejectedPatch(request.input, line.output);
    if (rejected) return [rejected];
    const text = textsOf(line.output).join("\n");
    if (text.includes("[Agent Brake")) return [];
    if (!concernsCommands(request)) return callOfResult(request, text);
    if (hasItems && request.name === "exec") return [];
    const ended = commands.take(request, line.output).filter(([id]) => !read.has(id));
    // A script's id stands for all its commands, some of which may end later.
    if (request.name === "write_stdin") for (const [id] of ended) keep(read, id, true);
    return ended.map(([, call]) => call);
  }

  return (record) => {
    const payload = asObject(record.payload) ?? {};
    // A subagent's transcript opens with a copy of its parent's.
    ownFrom = asNumber(payload.subagent_history_start_ordinal) ?? ownFrom;
    if ((asNumber(record.ordinal) ?? Infinity) < ownFrom) return [];
    at = timeOf(record) || at;
    hasItems ||= asObject(payload.item)?.type === "UserMessage";
    const spoken = spokenIn(payload, at);
    if (spoken) return [spoken];
    const line = lineOf(record);
    if (!line) return [];
    const calls = callsIn(line);
    if (line.type !== "item") answered = line.type !== "request";
    if (line.type === "result" && calls.some(({ name }) => replyIn(name, asString(line.output))))
      return [{ type: "prompt", text: undefined }];
    return calls.map((call) => ({ type: "call", call: { ...call, at, batch } }));
  };
}
