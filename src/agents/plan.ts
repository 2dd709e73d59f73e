import type { PlanReading } from "../brake/budget/plan";
import type { Environment, Home } from "../store/settings/home";
import { asObject, parseJson, type JsonObject } from "../system/json";
import { linesFromEnd } from "../system/reading/tail";

/** Where an agent hands out the figures of its user's subscription. We never ask its vendor. */
export interface PlanSource {
  /** For the doctor: which of its runs give no figures, in whole sentences. */
  gap: () => string;
  /** What the end of a session's transcript says. */
  inTranscript(file: string): PlanReading | undefined;
  /** What a payload says that the agent has given to our hook's command. */
  inPayload?(payload: JsonObject): { session: string; reading: PlanReading } | undefined;
  /** Whether a session that gives no figures itself draws on the plan all the same, to judge by its variables. */
  drawsOnPlan?(env: Environment): boolean;
}

/** For an agent that hands out its figures only once something is changed in its settings. */
export interface PlanFeed {
  isOn(home: Home): boolean;
  /** Returns what to tell the user. Disconnecting undoes it. */
  turnOn(home: Home): string[];
}

/** The last record of a transcript whose line has this mark. */
export function lastRecord(file: string | undefined, mark: RegExp): JsonObject | undefined {
  for (const line of linesFromEnd(file)) {
    const record = mark.test(line) ? asObject(parseJson(line)) : undefined;
    if (record) return record;
  }
  return undefined;
}
