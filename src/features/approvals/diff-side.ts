import type { Write } from "../../agents/learning/writes";
import { asObject, asString, parseJson } from "../../system/json";

// The documents in a staged write's diff are no files. Each says in its URI's query, as JSON, what it stands for.

export const PENDING_SCHEME = "agent-brake-pending";

export interface DiffSide {
  id: string;
  /** `text` is the whole write in words, for one that has no diff. */
  side: "now" | "proposed" | "text";
  file: string;
  is?: Write["is"];
}

export function diffSideOf({ scheme, query }: { scheme: string; query: string }): DiffSide | undefined {
  const fields = scheme === PENDING_SCHEME ? asObject(parseJson(query)) : undefined;
  const [id, file] = [fields?.id, fields?.file].map(asString);
  const side = (["now", "proposed", "text"] as const).find((known) => known === fields?.side);
  return id === undefined || file === undefined || !side
    ? undefined
    : { id, side, file, is: fields?.is as Write["is"] };
}
