import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { REFUSED, type Call, type CallResult } from "../../brake/call";
import { readText } from "../../system/files";
import { asArray, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import type { FileLine } from "../../system/reading/file-lines";
import { UserError } from "../../system/user-error";
import { stopToldIn, type ToldStop } from "../../text/tags";
import { geminiFolder } from "./folder";
import { keep, timeOf, type RecordReader, type TranscriptFormat } from "../history/history";
import type { TraceEvent } from "../trace/event";
import { describe } from "../kit/tools";
import { TOOLS, outcomeOf, promptOf, replyIn } from "./calls";
import { geminiUsage } from "./usage";
import { t } from "../../text/l10n";

/** Gemini CLI turned the call down before any hook ran. */
const INVALID = /^(?:params[ /]|Tool "[^"]*" not found)/;
/** Older releases of Gemini CLI keep a session as one JSON document, which cannot be read in pieces. */
const MAX_DOCUMENT_BYTES = 32 << 20;
const DOCUMENT = /[/\\]chats[/\\]session-[^/\\]*\.json$/;

function responseTo({ id, result }: JsonObject): JsonObject {
  const responses = asArray(result).map((part) => asObject(asObject(part)?.functionResponse) ?? {});
  return asObject((responses.find((response) => response.id === id) ?? responses[0])?.response) ?? {};
}

/** When a hook ends the turn, our message takes the place of the result. The stop's reason says what that repeated. */
function outcomeBehind({ reason, error }: ToldStop, input: string, earlier: Call[]): CallResult {
  // A stop that comes before a call has no result behind it.
  if (reason === "dangerous" || reason === "settings") return REFUSED;
  if (reason === "auth") return { ok: false, output: error };
  const same = earlier.findLast((call) => call.input === input && !call.cancelled);
  const repeated =
    reason === "cycle" || same?.ok === false ? same : earlier.findLast((call) => !call.ok && !call.cancelled);
  return repeated
    ? { ok: repeated.ok, exitCode: repeated.exitCode, output: repeated.output }
    : { ok: false, output: error };
}

function reader(): RecordReader {
  const seen = new Map<string, true>();
  let earlier: Call[] = [];
  let stopped: string | undefined;
  let rewriting = false;

  /** A message is written again whenever it changes. */
  function isNew(id: string): boolean {
    if (seen.has(id)) return false;
    keep(seen, id, true);
    return true;
  }

  function eventsOf(made: JsonObject, message: JsonObject): TraceEvent[] {
    const { output, error } = responseTo(made);
    const complaint = asString(error) ?? "";
    const described = describe(TOOLS, asString(made.name) ?? "", made.args);
    const stop = stopToldIn(complaint);
    if (made.status === "cancelled" || INVALID.test(complaint) || (stop && stop.line === stopped)) return [];
    stopped = stop?.line ?? stopped;
    const outcome = stop
      ? outcomeBehind(stop, described.input, earlier)
      : outcomeOf(described.tool, output, asString(error));
    const call = { ...described, ...outcome, at: timeOf(made) || timeOf(message) || 0, batch: asString(message.id) };
    earlier = [...earlier.slice(-15), call];
    return [replyIn(call) ? { type: "prompt", text: undefined } : { type: "call", call }];
  }

  return (record) => {
    const id = String(record.id);
    // After a summary, the messages that are kept are written again under new ids, up to a patch that removes the old.
    if (record.$patch ?? record.tokens) rewriting = false;
    if (record.type === "user") {
      const { text, human } = promptOf(record.content);
      rewriting ||= text.includes("<state_snapshot>");
      const answersCall = asArray(record.content).some((part) => asObject(part)?.functionResponse);
      return human && !rewriting && !answersCall && isNew(id) ? [{ type: "prompt", text }] : [];
    }
    if (record.type !== "gemini") return [];
    return asArray(record.toolCalls)
      .map((made) => asObject(made) ?? {})
      .filter((made, index) => made.result && isNew(`${id} ${index}`))
      .flatMap((made) => eventsOf(made, record));
  };
}

function* documentLines(file: string): Generator<FileLine> {
  if (statSync(file).size > MAX_DOCUMENT_BYTES)
    throw new UserError(t("it is one JSON document, and too large to load"));
  const { messages, ...header } = asObject(parseJson(readText(file))) ?? {};
  if (!messages) throw new UserError(t("not a session in JSON"));
  for (const record of [header, ...asArray(messages)])
    yield { text: JSON.stringify(record), number: 1, unfinished: false };
}

function projectOf(file: string): string | undefined {
  const project = /^(.*)[/\\]chats[/\\]/.exec(file)?.[1];
  return project && readText(join(project, ".project_root"))?.trim();
}

const format: TranscriptFormat = {
  folders: (home) => [join(geminiFolder(home), "tmp")],
  isTranscript: /^[^/]+\/chats\/.*\.jsonl?$/,
  identify({ sessionId, projectHash, kind }, file) {
    if (typeof sessionId !== "string" || !projectHash) return undefined;
    return { session: kind === "subagent" ? basename(dirname(file)) : sessionId, cwd: projectOf(file) };
  },
  unpack: (file) => (DOCUMENT.test(file) ? documentLines(file) : undefined),
  reader,
  usage: geminiUsage.format,
};

export const transcripts = [format];
