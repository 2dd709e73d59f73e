import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, transcriptsUnder, type Usage, type UsageSource } from "../history/usage";
import { subagentFolder } from "./recent";

function geminiRecordUsage(record: JsonObject): Usage | undefined {
  const tokens = asNumber(asObject(record.tokens)?.total);
  // With a list for its content, it is history written anew, and no response.
  if (record.type !== "gemini" || (tokens === undefined && Array.isArray(record.content))) return undefined;
  const count = countsIn(record.tokens);
  const parts = { model: asString(record.model), cached: count("cached"), output: count("output") + count("thoughts") };
  const split = splitOfTotal(tokens, parts);
  return { id: String(record.id), at: timeOf(record), split };
}

export const geminiUsage = {
  format: { mark: /"type": ?"gemini"/, read: geminiRecordUsage },
  subagents: (transcript, session) => transcriptsUnder(subagentFolder(transcript, session)),
} satisfies UsageSource;
