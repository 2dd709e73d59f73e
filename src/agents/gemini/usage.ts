import type { Notes } from "../../brake/budget/spend";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, transcriptsUnder, type Usage, type UsageSource } from "../history/usage";
import { subagentFolder } from "./recent";

/** The share of a conversation that Gemini CLI sums up. It keeps the rest as it is. */
const SUMMED_UP = 0.7;

function responseIn(record: JsonObject, notes: Notes): Usage | undefined {
  const tokens = asNumber(asObject(record.tokens)?.total);
  // With a list for its content, it is history written anew, and no response.
  if (tokens === undefined && Array.isArray(record.content)) return undefined;
  const count = countsIn(record.tokens);
  notes.model = asString(record.model);
  notes.size = tokens;
  const parts = { model: notes.model, cached: count("cached"), output: count("output") + count("thoughts") };
  return { id: String(record.id), at: timeOf(record), split: splitOfTotal(tokens, parts) };
}

/**
 * Only the summary is recorded. One request wrote it under a system prompt of its own, so without the cache, and a
 * second read the same again to check it.
 */
function compactionIn(record: JsonObject, notes: Notes): Usage | undefined {
  const { model, size } = notes;
  const text = asString(asObject(asArray(record.content)[0])?.text);
  if (!size || !text?.includes("</state_snapshot>")) return undefined;
  notes.size = undefined;
  const read = Math.round(size * SUMMED_UP);
  const split = { model, input: read, output: 0 };
  const check = { model, input: 0, cached: read, output: 0 };
  return { id: String(record.id), at: timeOf(record), split, extras: [check], guessed: true };
}

export const geminiUsage = {
  format: {
    mark: /"type": ?"gemini"|<\/state_snapshot>/,
    read: (record, notes) => (record.type === "gemini" ? responseIn(record, notes) : compactionIn(record, notes)),
  },
  subagents: (transcript, session) => transcriptsUnder(subagentFolder(transcript, session)),
} satisfies UsageSource;
