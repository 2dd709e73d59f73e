import { existsSync } from "node:fs";
import { join } from "node:path";
import { findAgent, setups } from "../../agents";
import { connection, type Change } from "../../agents/lending";
import { agentName } from "../../agents/names";
import { connectedAt } from "../../store/installation/connections";
import { forgetLoan, readLoan, saveLoan, storedLoans, type Loan } from "../../store/installation/loans";
import { lastBeatOf, readRun } from "../../store/presence/runs";
import { openHome, type Home } from "../../store/settings/home";
import { withLock } from "../../system/disk/lock";
import { listFolder, makeFolder, messageOf, removeFile } from "../../system/files";
import { hasExited } from "../../system/processes/processes";
import { t } from "../../text/l10n";

// Where no flag or variable will do, our hooks go into an agent's settings for as long as any run needs them.

/** A run in another container, whose process we cannot see, counts as dead once it has been silent this long. */
const SILENT_MS = 3_600_000;

function changesOf(home: Home, agent: string): Record<string, Change> {
  const connector = setups("connector").get(agent);
  return setups("lending").get(agent)?.changes?.(home) ?? (connector ? { connection: connection(connector) } : {});
}

function locked<T>(home: Home, work: () => T): T {
  return withLock(join(home.state, "locks", "loans"), work);
}

function backupsIn(home: Home): string[] {
  const folder = join(home.root, "backups");
  return listFolder(folder).flatMap((name) => (name.endsWith(".bak") ? join(folder, name) : []));
}

/** Does the work, and notes in the loan which backups it made. */
function noting(home: Home, loan: Loan, work: () => void): void {
  const before = backupsIn(home);
  try {
    work();
  } finally {
    loan.backups.push(...backupsIn(home).filter((file) => !before.includes(file)));
    saveLoan(home, loan);
  }
}

function loanFor(home: Home, agent: string): Loan {
  const { folder } = findAgent(agent) ?? {};
  const names = ["HOME", "USERPROFILE", ...(folder?.movedBy ?? []), ...(setups("lending").get(agent)?.movedBy ?? [])];
  const place = Object.fromEntries(names.map((name) => [name, home.env[name] ?? null]));
  const existing = folder && existsSync(folder.path(home)) ? folder.path(home) : undefined;
  const fresh = { agent, place, at: Date.now(), changes: [], runs: [], folder: existing, backups: [] };
  return readLoan(home, fresh) ?? fresh;
}

/** Keeps what other runs have changed until this one ends too. With "make", it also makes the changes that are missing. */
export function changeSettings(home: Home, agent: string, run: string, how: "make" | "keep"): void {
  locked(home, () => {
    const loan = loanFor(home, agent);
    loan.runs.push(run);
    if (loan.changes.length > 0) saveLoan(home, loan);
    for (const [name, change] of how === "make" ? Object.entries(changesOf(home, agent)) : []) {
      if (change.isMade(home)) continue;
      loan.changes.push(name);
      saveLoan(home, loan);
      try {
        noting(home, loan, () => change.make(home));
      } catch (error) {
        // A change that left nothing behind must not be undone: that would fail in the same way.
        if (!change.isMade(home)) saveLoan(home, { ...loan, changes: loan.changes.slice(0, -1) });
        throw error;
      }
    }
  });
}

function isGoing(home: Home, id: string): boolean {
  const run = readRun(home, id);
  return run !== undefined && !run.outcome && !hasExited(run.process) && Date.now() - lastBeatOf(home, id) < SILENT_MS;
}

function undo(home: Home, loan: Loan): void {
  const place = Object.entries(loan.place).map(([name, value]) => [name, value ?? undefined] as const);
  const view = openHome({ ...home.env, ...Object.fromEntries(place), BRAKE_HOME: home.root });
  const changes = changesOf(view, loan.agent);
  const wasConnected = (connectedAt(home, loan.agent) ?? 0) > loan.at;
  for (const change of loan.changes.toReversed().flatMap((name) => changes[name] ?? []))
    if (!(wasConnected && change.isConnection)) noting(home, loan, () => change.undo(view));
  // The way back for `brake disconnect` is among them.
  if (connectedAt(home, loan.agent) === undefined) loan.backups.forEach(removeFile);
  if (loan.folder) makeFolder(loan.folder);
  forgetLoan(home, loan);
}

/** Puts back the settings that no run needs any more. Returns what could not be put back, which is tried again later. */
export function restoreSettings(home: Home): string[] {
  if (storedLoans(home).length === 0) return [];
  return locked(home, () =>
    storedLoans(home).flatMap((loan) => {
      try {
        if (!loan.runs.some((id) => isGoing(home, id))) undo(home, loan);
        return [];
      } catch (error) {
        return t("Our hooks could not be taken out of the settings of {agent}: {cause}", {
          agent: agentName(loan.agent),
          cause: messageOf(error),
        });
      }
    }),
  );
}
