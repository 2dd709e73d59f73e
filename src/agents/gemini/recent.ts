import { basename, dirname, join } from "node:path";
import { listFolder, modifiedAt } from "../../system/files";
import { asArray, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { linesFromEnd } from "../../system/reading/tail";
import { describe } from "../kit/tools";
import { TOOLS } from "./calls";

// A hook's payload names neither the response that made a call nor the subagent. The transcripts show both.

const MAX_SUBAGENTS = 8;
/** A message whose content is a list is history written anew, and no response. */
const RESPONSE_ID = /^\{"id":"([^"]+)","timestamp":"[^"]*","type":"gemini","content":"/;

export interface Response {
  file: string | undefined;
  id: string | undefined;
  calls: JsonObject[];
  subagent?: string;
}

export function subagentFolder(transcript: string, session: string): string {
  return join(dirname(transcript), basename(session));
}

export function latestResponse(file: string | undefined): Response {
  for (const line of linesFromEnd(file)) {
    const message = /"type": ?"gemini"/.test(line) ? asObject(parseJson(line)) : undefined;
    if (message?.type !== "gemini") continue;
    return { file, id: asString(message.id), calls: asArray(message.toolCalls).map((call) => asObject(call) ?? {}) };
  }
  return { file, id: undefined, calls: [] };
}

export function isWaiting({ calls }: Response): boolean {
  return calls.some(({ result }) => !result);
}

/** The response that made this call. */
export function responseBehind(transcript: string | undefined, session: string, name: string, input: string): Response {
  const made = ({ calls }: Response): boolean =>
    calls.some((call) => call.name === name && !call.result && describe(TOOLS, name, call.args).input === input);
  const main = latestResponse(transcript);
  if (!transcript || !main.calls.some((call) => call.name === "invoke_agent") || made(main)) return main;
  const folder = subagentFolder(transcript, session);
  const theirs = listFolder(folder)
    .map((entry) => ({ file: join(folder, entry), modified: modifiedAt(join(folder, entry)) ?? 0 }))
    .sort((a, b) => b.modified - a.modified)
    .slice(0, MAX_SUBAGENTS)
    .map(({ file }) => ({ ...latestResponse(file), subagent: basename(file, ".jsonl") }));
  return theirs.find(made) ?? theirs.find(isWaiting) ?? { ...main, id: undefined };
}

/**
 * Whether the history was summed up or resumed since the response before the latest, and we have not spoken since.
 * Undefined if the transcript does not go back that far.
 */
export function wasRewritten(transcript: string | undefined): boolean | undefined {
  let latest: string | undefined;
  for (const line of linesFromEnd(transcript)) {
    const id = RESPONSE_ID.exec(line)?.[1];
    if (line.includes("<hook_context>BRAKE SYSTEM") || (id !== undefined && id !== (latest ??= id))) return false;
    if (line.startsWith('{"$set":{"sessionId"') || (id === undefined && line.includes("<state_snapshot>"))) return true;
  }
  return undefined;
}
