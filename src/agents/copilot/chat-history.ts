import { join } from "node:path";
import { UNFINISHED, type Call } from "../../brake/call";
import type { FileLine } from "../../system/reading/file-lines";
import { asArray, asNumber, asObject, asString, parseJson, valueAt, type JsonObject } from "../../system/json";
import { withoutEscapes } from "../../text/excerpt";
import type { TranscriptFormat } from "../history/history";
import { subfolders } from "../kit/folders";
import { readTraceLine } from "../trace/format";
import { callIdOf } from "./chat-turn";
import { editorFolders, savedChatOf, workspaceOf } from "./folder";
import { chatOutcome, isTyped } from "./results";
import { readSavedChat } from "./saved-chat";
import { describeCall, TOOLS } from "./tools";

const SAVED_CHAT = /[/\\](?:chatSessions|emptyWindowChatSessions)[/\\][^/\\]+\.jsonl?$/;

function objectsAt(root: unknown, ...path: string[]): JsonObject[] {
  return asArray(valueAt(root, ...path)).map((item) => asObject(item) ?? {});
}

/** A result is plain text, or a tree of the pieces that make up a prompt. */
function textIn(part: unknown): string {
  if (typeof part === "string") return part;
  if (Array.isArray(part)) return part.map(textIn).join("");
  const { content, value, node, children, text } = asObject(part) ?? {};
  const inner = content ?? value ?? node ?? children ?? text;
  return inner === undefined ? "" : textIn(inner);
}

/** By call, what the chat shows of each command. Only there is its exit code. */
function commandsShown(request: JsonObject): Map<string, Call> {
  const shown = objectsAt(request, "response").filter(({ toolId }) => toolId === "run_in_terminal");
  return new Map(
    shown.map(({ toolCallId, toolSpecificData: terminal, subAgentInvocationId: subagent }) => {
      const call = describeCall("run_in_terminal", { command: valueAt(terminal, "commandLine", "original") });
      const exitCode = asNumber(valueAt(terminal, "terminalCommandState", "exitCode"));
      const printed = asString(valueAt(terminal, "terminalCommandOutput", "text"));
      const output = printed && withoutEscapes(printed).replaceAll("\r", "");
      // A command that was cancelled is given the code -1.
      const outcome = exitCode === undefined || exitCode < 0 ? UNFINISHED : { ok: exitCode === 0, exitCode, output };
      const at = asNumber(valueAt(terminal, "terminalCommandState", "timestamp")) ?? Number(request.timestamp);
      return [String(toolCallId), { ...call, ...outcome, at, subagent: asString(subagent) }];
    }),
  );
}

function callsOf(request: JsonObject): Call[] {
  const shown = commandsShown(request);
  const metadata = valueAt(request, "result", "metadata");
  const requested = objectsAt(metadata, "toolCallRounds").flatMap((round) =>
    objectsAt(round, "toolCalls").map(({ id, name, arguments: args }): Call => {
      const call = describeCall(name, parseJson(asString(args)));
      const command = shown.get(callIdOf(id));
      shown.delete(callIdOf(id));
      const result = valueAt(metadata, "toolCallResults", String(id));
      const outcome = result === undefined ? UNFINISHED : chatOutcome(call, textIn(result), command?.exitCode);
      const at = asNumber(round.timestamp) ?? Number(request.timestamp);
      return { ...call, ...outcome, at, batch: asString(round.id) };
    }),
  );
  // Of a subagent, and of a turn that was cancelled, the commands are all that is kept.
  return [...requested, ...shown.values()].sort((a, b) => a.at - b.at);
}

/** The chat as a trace, after a line that says whose it is. */
function* traceOf(file: string): Generator<FileLine> {
  const chat = readSavedChat(file);
  const line = (record: object): FileLine => ({ text: JSON.stringify(record), number: 1, unfinished: false });
  const requests = objectsAt(chat, "requests");
  const shown = requests.flatMap((request) => objectsAt(request, "response"));
  const cwd = shown.map((part) => valueAt(part, "toolSpecificData", "cwd", "path")).find(Boolean);
  yield line({ copilotChat: asString(chat.sessionId) ?? "", cwd });
  for (const request of requests) {
    const text = asString(valueAt(request, "message", "text")) ?? "";
    if (isTyped(text)) yield line({ type: "prompt", text });
    for (const call of callsOf(request)) yield line(call);
  }
}

export const savedChats: TranscriptFormat = {
  folders: (home) =>
    editorFolders(home).flatMap((editor) => [
      ...subfolders(join(editor, "workspaceStorage")).map((workspace) => join(workspace, "chatSessions")),
      join(editor, "globalStorage", "emptyWindowChatSessions"),
    ]),
  isTranscript: /^[^/]+\.jsonl?$/,
  unpack(file) {
    if (workspaceOf(file) !== undefined) return traceOf(savedChatOf(file));
    return SAVED_CHAT.test(file) ? traceOf(file) : undefined;
  },
  identify: ({ copilotChat: session, cwd }) =>
    typeof session === "string" ? { session, cwd: asString(cwd) } : undefined,
  reader: () => (record) => ("copilotChat" in record ? [] : [readTraceLine(record, 0, [{ tools: TOOLS }])]),
  // It has no tokens for a single response.
  usage: { mark: /^$/, read: () => undefined },
};
