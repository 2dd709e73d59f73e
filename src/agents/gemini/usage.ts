import { basename, join } from "node:path";
import { listFolder } from "../../system/files";
import { asNumber, asObject, asString, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, type Usage, type UsageSource } from "../history/usage";
import { subagentFolder } from "./recent";

function geminiRecordUsage(record: JsonObject): Usage | undefined {
  const tokens = asNumber(asObject(record.tokens)?.total);
  // With a list for its content, it is history written anew, and no response.
  if (record.type !== "gemini" || (tokens === undefined && Array.isArray(record.content))) return undefined;
  const count = countsIn(record.tokens);
  const parts = { model: asString(record.model), cached: count("cached"), output: count("output") + count("thoughts") };
  const split = splitOfTotal(tokens, parts);
  return { id: String(record.id), at: timeOf(record), tokens: split && tokens, split };
}

export const geminiUsage = {
  format: { mark: /"type": ?"gemini"/, read: geminiRecordUsage },
  ofSubagent: (transcript, session, subagent) =>
    join(subagentFolder(transcript, session), `${basename(subagent)}.jsonl`),
  subagents: (transcript, session) =>
    listFolder(subagentFolder(transcript, session)).flatMap((name) => /^(.*)\.jsonl$/.exec(name)?.[1] ?? []),
} satisfies UsageSource;
