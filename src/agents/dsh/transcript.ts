import { basename, dirname, join } from "node:path";
import { Decompress } from "fzstd";
import { listFolder } from "../../system/files";
import { byteChunks, linesOf } from "../../system/reading/file-lines";
import { asArray, asObject, asString, parseJson, valueAt, type JsonObject } from "../../system/json";
import { keep, type RecordReader, type TranscriptFormat } from "../history/history";
import type { Usage } from "../history/usage";
import { eventOfCall, type TraceEvent } from "../trace/event";
import { callOf } from "./calls";
import { dshFolder } from "./folder";
import { textOf, dshMessageUsage } from "./messages";

/** The file is a row of zstd frames, of which the last may still be unfinished. */
function* unpacked(file: string): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const frames = new Decompress((bytes) => ready.push(bytes));
  for (const chunk of byteChunks(file)) {
    // The decoder keeps what it is given, and the chunk's memory is used again.
    frames.push(Uint8Array.from(chunk));
    yield* ready.splice(0);
  }
}

function reader(): RecordReader {
  const asked = new Map<string, JsonObject>();
  let subagent: string | undefined;

  function results(message: JsonObject, at: unknown): TraceEvent[] {
    // From format 4 on, the message is the result itself.
    const blocks = message.role === "tool" ? [message] : asArray(message.content);
    return blocks.flatMap((block): TraceEvent[] => {
      const { toolCallId, content, isError } = asObject(block) ?? {};
      const request = asked.get(String(toolCallId));
      if (!request) return [];
      asked.delete(String(toolCallId));
      return [eventOfCall(callOf({ ...request, content, isError, at }), subagent)];
    });
  }

  return (record) => {
    const data = asObject(record.data) ?? {};
    const message = asObject(data.message) ?? {};
    if (record.type === "session" && record.origin === "subagent") subagent = asString(record.id);
    if (record.type === "tool/result") return results(message, record.time);
    if (record.type === "user/message" && valueAt(data, "source", "kind") === "user")
      return [{ subagent, type: "prompt", text: textOf(data.content) }];
    if (record.type !== "assistant/message") return [];
    const calls = asArray(message.content)
      .map((block) => asObject(block) ?? {})
      .filter(({ type }) => type === "tool-call");
    for (const { id, name, arguments: args } of calls)
      keep(asked, String(id), { name, arguments: parseJson(asString(args)), response: message.id });
    return calls.length > 0 ? [] : [{ subagent, type: "turn-end", text: textOf(message.content) }];
  };
}

function responseOf({ type, seq, time, data }: JsonObject): Usage | undefined {
  if (type !== "assistant/message" && type !== "compaction/summary") return undefined;
  const split = dshMessageUsage(data);
  return { id: String(seq), at: Number(time), split };
}

/** The format in a transcript's name. A session that is migrated keeps its older file too. */
function formatOf(name: string): number {
  return Number(/^session\.v(\d+)\.jsonl(?:\.zstd)?$/.exec(name)?.[1] ?? 0);
}

export const transcripts: TranscriptFormat[] = [
  {
    folders: (home) => [join(dshFolder(home), "sessions")],
    isTranscript: /\/session(?:\.v\d+)?\.jsonl(?:\.zstd)?$/,
    isSuperseded: (file) => listFolder(dirname(file)).some((name) => formatOf(name) > formatOf(basename(file))),
    identify({ type, id, cwd, createdAt, origin, parentSession }) {
      const session = asString(origin === "subagent" ? parentSession : id);
      return type === "session" && session && typeof createdAt === "number"
        ? { session, cwd: asString(cwd) }
        : undefined;
    },
    unpack: (file) => (file.endsWith(".jsonl.zstd") ? linesOf(unpacked(file)) : undefined),
    reader,
    usage: { mark: /"type": ?"(?:assistant\/message|compaction\/summary)"/, read: responseOf },
  },
];
