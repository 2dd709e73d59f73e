import { asNumber, asObject, asString, valueAt, type JsonObject } from "../../system/json";
import { timeOf } from "../history/history";
import { countsIn, splitOfTotal, type Usage, type UsageSource } from "../history/usage";

/** The main transcript has such a record for every request: its own, its subagents', and those for summaries. */
function qwenRecordUsage(record: JsonObject): Usage | undefined {
  const event = asObject(valueAt(record, "systemPayload", "uiEvent"));
  if (event?.["event.name"] !== "qwen-code.api_response") return undefined;
  const count = countsIn(event);
  const tokens = asNumber(event.total_token_count);
  // Some providers count reasoning as output and some beside it, so the output is what the input leaves.
  const output = Math.max(0, count("total_token_count") - count("input_token_count"));
  const cached = count("cached_content_token_count");
  const split = splitOfTotal(tokens, { model: asString(event.model), cached, output });
  return { id: String(record.uuid), at: timeOf(record), split };
}

export const qwenUsage = { format: { mark: /"qwen-code\.api_response"/, read: qwenRecordUsage } } satisfies UsageSource;
