import { billedName } from "../../brake/budget/free-models";
import { tokensOf, type ModelUsage } from "../../brake/budget/spend";
import { asArray, asNumber, asObject, asString, valueAt, type JsonObject } from "../../system/json";
import { countsIn } from "../history/usage";

// OpenClaw gives a plugin the same messages that it stores.

/** OpenClaw does not tell its commands their session, so our plugin does. */
export const SESSION_VARIABLE = "BRAKE_OPENCLAW_SESSION";

export function blocksOf(content: unknown, type: string): JsonObject[] {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : asArray(content).map(asObject);
  return blocks.filter((block): block is JsonObject => block?.type === type);
}

/** The words of a message or a result, without what we have added after them. */
export function textOf(content: unknown): string {
  const texts = blocksOf(content, "text").map(({ text }) => asString(text) ?? "");
  return texts.filter((text, index) => index === 0 || !text.includes("[Agent Brake")).join("\n");
}

/** What a response of the model took. Undefined where the provider reported nothing. */
export function openclawMessageUsage(message: JsonObject): ModelUsage | undefined {
  const count = countsIn(message.usage);
  const dollars = asNumber(valueAt(message, "usage", "cost", "total"));
  const usage = {
    model: billedName(asString(message.model), asString(message.provider)),
    input: count("input"),
    cached: count("cacheRead"),
    cacheWrite: count("cacheWrite"),
    output: count("output"),
    // OpenClaw also writes 0 for a model whose price it does not know.
    dollars: dollars === 0 ? undefined : dollars,
  };
  return tokensOf(usage) > 0 ? usage : undefined;
}

/** What we read of a tool's result. The rest may be images. */
export function resultOf(result: unknown, isError: unknown): JsonObject {
  const { content, details } = asObject(result) ?? {};
  const { status, exitCode, error } = asObject(details) ?? {};
  return { text: textOf(content), isError: Boolean(isError), status, exitCode, error };
}
