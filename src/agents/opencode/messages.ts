import { asArray, asNumber, asObject, asString, valueAt, type JsonObject } from "../../system/json";

// OpenCode gives a plugin the same messages that it stores. Those of version 2 are read as if they were of version 1.

export interface Message {
  id: string;
  at: number;
  info: JsonObject;
  parts: JsonObject[];
}

/** Version 2 names a skill by `id`. */
export function inVersion1Words(tool: unknown, input: unknown): unknown {
  return tool === "skill" ? { name: asObject(input)?.id } : input;
}

function toolPart({ name, state, time }: JsonObject): JsonObject {
  const { status, input, content, metadata, error } = asObject(state) ?? {};
  const texts = asArray(content).flatMap((block) => asString(asObject(block)?.text) ?? []);
  const output = texts.filter((text) => !/^Exited with code \d+$/.test(text)).join("\n");
  const result = { status, output, metadata, error: asObject(error)?.message };
  const end = asObject(time)?.completed;
  return { type: "tool", tool: name, state: { ...result, input: inVersion1Words(name, input), time: { end } } };
}

export function fromVersion2(message: JsonObject): Message {
  const { id, type, text, content, tokens, cost, error } = message;
  const blocks = asArray(content).map((block) => asObject(block) ?? {});
  return {
    id: String(id),
    at: asNumber(valueAt(message, "time", "created")) ?? 0,
    info: {
      // A summary is a response of the model too.
      role: tokens ? "assistant" : type,
      summary: type === "compaction",
      modelID: valueAt(message, "model", "id"),
      providerID: valueAt(message, "model", "providerID"),
      time: message.time,
      tokens,
      cost,
      error,
    },
    parts:
      type === "user"
        ? [{ type: "text", text }]
        : blocks.map((block) => (block.type === "tool" ? toolPart(block) : block)),
  };
}
