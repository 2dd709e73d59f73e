import { billedName } from "../../brake/budget/free-models";
import { tokensOf, type ModelUsage } from "../../brake/budget/spend";
import { asNumber, asObject, asString } from "../../system/json";
import { countsIn } from "../history/usage";

/** What a message of the model took. Undefined until the provider has reported that. */
export function opencodeMessageUsage(message: unknown): ModelUsage | undefined {
  const { tokens, modelID, providerID, cost } = asObject(message) ?? {};
  const [count, cache] = [countsIn(tokens), countsIn(asObject(tokens)?.cache)];
  const usage = {
    model: billedName(asString(modelID), asString(providerID)),
    input: count("input"),
    cached: cache("read"),
    cacheWrite: cache("write"),
    output: count("output") + count("reasoning"),
    // OpenCode also writes 0 for a model whose price it does not know.
    dollars: asNumber(cost) === 0 ? undefined : asNumber(cost),
  };
  return tokensOf(usage) > 0 ? usage : undefined;
}
