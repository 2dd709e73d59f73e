import { asObject, asString, type JsonObject } from "../../system/json";
import { batchOf, latestRecords, responseOf, type Response } from "./recent";

// The chat runs no hook after a tool that throws, and its payloads do not say whether a subagent is at work. Its
// transcript has both.

export interface ChatCall {
  id: string;
  name: string;
  args: JsonObject;
  /** Undefined while it runs. False only for a tool that threw or was cancelled. */
  returned: boolean | undefined;
}

/** How far back a hook looks. */
const MOST_RECORDS = 400;
const DELEGATES = /subagent$/i;

/** A payload's id for a call is the model's, with an ending. */
export function callIdOf(id: unknown): string {
  return (asString(id) ?? "").replace(/__vscode-\d+$/, "");
}

/** The end of a chat's transcript. */
export class ChatTurn {
  /** Those since the user last spoke, the latest first. */
  readonly calls: ChatCall[] = [];
  private readonly responses: Response[] = [];

  constructor(transcript: string | undefined) {
    const returned = new Map<unknown, boolean>();
    let task: string | undefined;
    let count = 0;
    for (const { type, data } of latestRecords(transcript)) {
      const started = type === "tool.execution_start" ? this.callOf(data, returned) : undefined;
      // A subagent's task is recorded as a message of the user's, straight after the call that delegates it.
      const isTask = type === "user.message" || (started && DELEGATES.test(started.name) && started.returned !== false);
      if ((task !== undefined && !isTask) || ++count > MOST_RECORDS) break;
      task = type === "user.message" ? asString(data.content) : undefined;
      if (started) this.calls.push(started);
      if (type === "tool.execution_complete") returned.set(data.toolCallId, data.success === true);
      if (type === "assistant.message") this.responses.push(responseOf(data));
    }
  }

  /** The calls that have started a subagent which is still at work, the earliest first. */
  get delegations(): ChatCall[] {
    return this.calls.filter(({ name, returned }) => DELEGATES.test(name) && returned === undefined).reverse();
  }

  /** Subagents that work side by side cannot be told apart, and count as one. */
  subagentAt(call: string): string | undefined {
    const [first] = this.delegations;
    const isMain = first && this.responseWith(first.id)?.callIds.includes(call);
    return isMain ? undefined : first?.id;
  }

  batchOf(call: string): string | undefined {
    return batchOf(this.responseWith(call));
  }

  private responseWith(call: string): Response | undefined {
    return this.responses.find(({ callIds }) => callIds.includes(call));
  }

  private callOf({ toolCallId: id, toolName, arguments: args }: JsonObject, returned: Map<unknown, boolean>): ChatCall {
    return { id: String(id), name: String(toolName), args: asObject(args) ?? {}, returned: returned.get(id) };
  }
}

/** VS Code drops a cancelled turn from the conversation, and with the first one our instructions. */
export function hasOnlyCancelledTurns(transcript: string | undefined): boolean {
  let responses = 0;
  for (const { type, data } of latestRecords(transcript)) {
    if (type !== "assistant.message") continue;
    if (responseOf(data).callIds.length === 0 || ++responses > MOST_RECORDS) return false;
  }
  return responses > 0;
}
