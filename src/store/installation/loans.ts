import { join } from "node:path";
import { listFolder, readText, removeFile, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";
import { fingerprint } from "../../text/fingerprint";
import type { Home } from "../settings/home";
import { FORMAT } from "../version";
import { hasConnection } from "./connections";

/** What `brake run` has put into one agent's settings, noted first so that it comes out again even after a crash. */
export interface Loan {
  agent: string;
  /** The variables that say where those settings are, with null for one that was not set. */
  place: Record<string, string | null>;
  at: number;
  /** The names of the changes that were made, in order. */
  changes: string[];
  /** The runs that need them. */
  runs: string[];
  /** The agent's folder, if it was there before. */
  folder?: string | undefined;
  /** The copies that were made of the settings. They go once the settings are as they were. */
  backups: string[];
}

function loansFolder(home: Home): string {
  return join(home.root, "loans");
}

function loanFile(home: Home, { agent, place }: Pick<Loan, "agent" | "place">): string {
  return join(loansFolder(home), `${agent}.${fingerprint(JSON.stringify(place))}.json`);
}

function loanIn(file: string): Loan | undefined {
  const stored = asObject(parseJson(readText(file)));
  return Array.isArray(stored?.changes) ? (stored as unknown as Loan) : undefined;
}

export function readLoan(home: Home, which: Pick<Loan, "agent" | "place">): Loan | undefined {
  return loanIn(loanFile(home, which));
}

export function storedLoans(home: Home): Loan[] {
  const names = listFolder(loansFolder(home)).filter((name) => name.endsWith(".json"));
  return names.flatMap((name) => loanIn(join(loansFolder(home), name)) ?? []);
}

export function saveLoan(home: Home, loan: Loan): void {
  replaceFile(loanFile(home, loan), JSON.stringify({ v: FORMAT, ...loan }));
}

export function forgetLoan(home: Home, loan: Loan): void {
  removeFile(loanFile(home, loan));
}

/** The agent has our hooks only for a run's sake, so its other sessions are none of our business. */
export function isOnlyLent(home: Home, agent: string): boolean {
  return !hasConnection(home, agent) && storedLoans(home).some((loan) => loan.agent === agent);
}
