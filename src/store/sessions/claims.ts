import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Step } from "../../brake/classify/step";
import type { Evidence, SavedClaim } from "../../learning/claims/claim";
import { testedBy, trialOf } from "../../learning/claims/trial";
import { createFile, readText, removeFile, replaceFile } from "../../system/files";
import { asArray, asNumber, asObject, parseJson } from "../../system/json";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";

// The claims in agents' notes that evidence could refute. What is known of each is kept here, since a file's time
// changes with every other note, and the logs are pruned.

export interface KeptClaim extends SavedClaim {
  file: string;
  /** When it was saved, as nearly as we know. */
  since: number;
  /** What it blames for the failure that came just before it, if we saw one. */
  blamed?: string[] | undefined;
  /** When its subject last failed. */
  failedAt?: number | undefined;
  refuted?: Evidence | undefined;
  /** Its subject and its words, as excerpts. Absent while nobody is to be told of it, as when the user has allowed it. */
  shown?: { subject: string; words: string } | undefined;
  /** It has had its item in the inbox. */
  announced?: boolean | undefined;
}

export interface Claims {
  /** The sessions' logs have been read up to this time. */
  checkedAt: number;
  claims: KeptClaim[];
}

export function claimsFile(home: Home): string {
  return join(home.state, "claims.json");
}

/** While this file exists, something has happened that may bear on a claim. */
export function dueFile(home: Home): string {
  return join(home.state, "claims-due");
}

function isWhole(value: unknown): value is KeptClaim {
  const { file, mark, since, names, scope } = asObject(value) ?? {};
  return (
    typeof file === "string" &&
    typeof mark === "string" &&
    typeof since === "number" &&
    [names, scope].every(Array.isArray)
  );
}

export function keptClaims(home: Home): Claims {
  const stored = existsSync(claimsFile(home)) ? asObject(parseJson(readText(claimsFile(home)))) : undefined;
  return { checkedAt: asNumber(stored?.checkedAt) ?? 0, claims: asArray(stored?.claims).filter(isWhole) };
}

export function keepClaims(home: Home, claims: Claims): void {
  replaceFile(claimsFile(home), JSON.stringify({ v: FORMAT, ...claims }));
}

export function markClaimsDue(home: Home): void {
  createFile(dueFile(home), "");
}

export function claimsAreDue(home: Home): boolean {
  return existsSync(dueFile(home));
}

export function clearClaimsDue(home: Home): void {
  removeFile(dueFile(home));
}

/** Notes that a call has succeeded with something that a note writes off. */
export function noteCall(home: Home, step: Step): void {
  const open = step.failure ? [] : keptClaims(home).claims.filter(({ refuted }) => !refuted);
  const trial = open.length > 0 ? trialOf(step) : undefined;
  if (trial && trial.error === undefined && open.some((claim) => testedBy(trial, claim))) markClaimsDue(home);
}
