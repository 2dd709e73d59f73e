import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { ModelUsage, Notes } from "../../brake/budget/spend";
import { unlessMissing } from "../../system/files";
import { asNumber, asObject, parseJson, type JsonObject } from "../../system/json";

/** What one line of a record says about one response of the model. */
export interface Usage {
  /** Equal on all the lines about one response, of which the last has the full counts. */
  id: string;
  at: number;
  /** Undefined where the provider reported nothing. */
  split?: ModelUsage | undefined;
  /** Further requests that were made for it and billed apart, such as an advisor's. */
  extras?: ModelUsage[] | undefined;
  /** The agent has not recorded what this request took, so `split` is our guess. */
  guessed?: boolean;
}

/** The agent's own sum for a session so far. It includes requests of which the transcript has no record. */
export interface RunningTotal {
  /** By model. `dollars` is left out where the agent does not know the price. */
  total: ModelUsage[];
  /** When it began to count. A fork goes on from its parent's sum. */
  began: number | undefined;
}

export interface UsageFormat {
  /** Spares parsing the lines that cannot be about a response. */
  mark: RegExp;
  /** It may change `notes`, and gets them again with the next line. */
  read(record: JsonObject, notes: Notes): Usage | RunningTotal | undefined;
}

export interface Transcript {
  file: string;
  subagent?: string | undefined;
}

/** Where a live session's tokens come from. Without `format`, from `usage` in the agent's events. */
export interface UsageSource {
  /** For the transcript that its hooks name. */
  format?: UsageFormat;
  /** Its subagents' responses stand among its own, so a subagent's loop is costed from all of them. */
  poolsSubagents?: boolean;
  /** The session's other transcripts. All are searched for, since a subagent that calls no tool runs no hook. */
  subagents?: (transcript: string, session: string, since: number) => Transcript[];
  /** A sentence for the doctor, where some of its sessions have no tokens. */
  gap?: () => string;
}

/** Reads the counts of a record, of which a missing one is 0. */
export function countsIn(record: unknown): (name: string) => number {
  return (name) => Math.max(0, asNumber(asObject(record)?.[name]) ?? 0);
}

/** For an agent whose count of input includes what was cached. Undefined where it reported nothing. */
export function splitOfTotal(total: number | undefined, parts: Omit<ModelUsage, "input">): ModelUsage | undefined {
  const { cached = 0, cacheWrite = 0, output } = parts;
  return total ? { ...parts, input: Math.max(0, total - cached - cacheWrite - output) } : undefined;
}

/** Every transcript in a session's folder, at any depth. Each is named after its subagent. */
export function transcriptsUnder(folder: string, prefix = ""): Transcript[] {
  const paths = unlessMissing(() => readdirSync(folder, { recursive: true, encoding: "utf8" })) ?? [];
  return paths
    .filter((path) => path.endsWith(".jsonl"))
    .map((path) => ({ file: join(folder, path), subagent: basename(path, ".jsonl").replace(prefix, "") }));
}

export function usageIn(line: string, format: UsageFormat, notes: Notes): Usage | RunningTotal | undefined {
  const record = format.mark.test(line) ? asObject(parseJson(line)) : undefined;
  const usage = record && format.read(record, notes);
  return usage && ("total" in usage || Number.isFinite(usage.at)) ? usage : undefined;
}
