import { tokensOf, type ModelUsage } from "../../brake/budget/spend";
import { asArray, asObject, asString, valueAt } from "../../system/json";
import { countsIn } from "../history/usage";

// DeepSeek Harness gives a plugin the same messages that it writes into its history.

/** The words in a message's blocks, without the model's reasoning. */
export function textOf(content: unknown): string {
  return asArray(content)
    .map((block) => asObject(block) ?? {})
    .flatMap(({ type, text }) => (type === "text" ? (asString(text) ?? []) : []))
    .join("\n");
}

/** From the data of an `assistant/message` or `compaction/summary` event. Undefined where the provider reported nothing. */
export function dshMessageUsage(data: unknown): ModelUsage | undefined {
  const count = countsIn(asObject(data)?.usage);
  const usage = {
    model: asString(valueAt(asObject(data), "message", "source", "model") ?? asObject(data)?.model),
    input: count("inputTokens"),
    cached: count("cacheReadTokens"),
    cacheWrite: count("cacheWriteTokens"),
    output: count("outputTokens"),
  };
  return tokensOf(usage) > 0 ? usage : undefined;
}
