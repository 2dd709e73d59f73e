import { waitUntil } from "../../system/disk/busy";
import { asArray, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { linesFromEnd } from "../../system/reading/tail";

// What a payload leaves out, from the end of the transcript. Both Copilots write the same kinds of record.

export interface CopilotRecord {
  type: string;
  data: JsonObject;
  /** Only Copilot CLI says which subagent a record is about. */
  subagent: string | undefined;
}

export function recordOf({ type, data, agentId }: JsonObject): CopilotRecord {
  return { type: asString(type) ?? "", data: asObject(data) ?? {}, subagent: asString(agentId) };
}

/** Copilot CLI writes its records in bursts, about a tenth of a second apart. */
export const WRITE_DELAY_MS = 1000;

/** Waits until the transcript has what happened up to a hook's `timestamp`. The start of that hook is recorded too. */
export function awaitRecords(transcript: string | undefined, timestamp: unknown): void {
  const moment = Date.parse(String(timestamp));
  const hasCaughtUp = (): boolean => {
    const [last = ""] = linesFromEnd(transcript);
    return Date.parse(String(asObject(parseJson(last))?.timestamp)) >= moment;
  };
  waitUntil(hasCaughtUp, Math.min(WRITE_DELAY_MS, moment + WRITE_DELAY_MS - Date.now()));
}

/** The messages and tool calls, the latest first. */
export function* latestRecords(transcript: string | undefined): Generator<CopilotRecord> {
  for (const line of linesFromEnd(transcript)) {
    if (/^\{"type": ?"(?:\w+\.message|tool\.execution_)/.test(line)) yield recordOf(asObject(parseJson(line)) ?? {});
  }
}

export interface Response {
  id: string | undefined;
  text: string | undefined;
  callIds: string[];
}

export function responseOf({ messageId, content, toolRequests }: JsonObject): Response {
  const callIds = asArray(toolRequests).map((request) => String(asObject(request)?.toolCallId));
  return { id: asString(messageId), text: asString(content), callIds };
}

export function latestResponse(transcript: string | undefined, subagent?: string): Response | undefined {
  for (const record of latestRecords(transcript)) {
    if (record.type === "assistant.message" && record.subagent === subagent) return responseOf(record.data);
  }
  return undefined;
}

/** The transcript may be a response behind, so a lone call is given no batch: it would share that of the call before. */
export function batchOf(response: Response | undefined): string | undefined {
  return response && response.callIds.length > 1 ? response.id : undefined;
}
