import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONNECTABLE, findAgent } from "../../agents";
import { agentName } from "../../agents/names";
import { isSandboxed } from "../../agents/sandbox";
import { connectedView, hasVanished } from "../../agents/views";
import { hasConnection, isOrphaned, knownProblems } from "../../store/installation/connections";
import { firstBytes } from "../../store/journal/journal";
import { alert } from "../../store/presence/alert";
import { ledgerFolder } from "../../store/sessions/usage-ledger";
import { requireWritable } from "../../store/sessions/writable";
import { readDecisions } from "../../store/settings/acceptance";
import { readSettings } from "../../store/settings/config";
import type { Home } from "../../store/settings/home";
import { PROJECT_FILES, type Project } from "../../store/settings/project";
import { errorCode, listFolder, messageOf } from "../../system/files";
import { localDay } from "../../text/days";
import { inEnglish, t } from "../../text/l10n";
import { labelled } from "../../text/punctuation";

// The ways in which we protect less than the user thinks. Each is looked for afresh rather than logged, since no hook
// may be there to log it, and it shows for exactly as long as it lasts.

/** A session writes to several files, so a disk with one free block is as good as full. */
const ROOM_FOR_A_SESSION = 65_536;

export interface Lapse {
  /** A sentence without its full stop. */
  message: string;
  remedy: string;
}

function ifThrows(check: () => unknown, lapse: (cause: string) => Lapse): Lapse[] {
  try {
    check();
    return [];
  } catch (error) {
    return [lapse(messageOf(error))];
  }
}

function mistakesIn(file: string, problems: Home["problems"]): Lapse[] {
  return problems.map(({ line, message }) => ({
    message: `${file}:${line}: ${message}`,
    remedy: t("Correct that line."),
  }));
}

export function settingsLapses(home: Home): Lapse[] {
  const ofAcceptance = ifThrows(
    () => readDecisions(home),
    (cause) => ({
      message: t("No project's accepted settings apply: {cause}", { cause }),
      remedy: t("Run brake trust in each project."),
    }),
  );
  return [...mistakesIn(home.configFile, home.problems), ...ofAcceptance];
}

/** The files of a project that the user has accepted before. A stranger's mistakes are no fault of ours. */
export function projectLapses({ folder, texts, accepted, refused, problem }: Project): Lapse[] {
  if (!accepted || refused) return [];
  if (problem) return [{ message: problem, remedy: t("Correct that file.") }];
  const { problems } = readSettings(texts.config ?? "", readSettings(accepted.config ?? "").chosen);
  return mistakesIn(join(folder, PROJECT_FILES.config), problems);
}

export function diskLapses(home: Home): Lapse[] {
  if (isSandboxed(home) || !existsSync(home.root)) return [];
  return ifThrows(
    () => requireWritable(home, ROOM_FOR_A_SESSION),
    (cause) => ({
      message: t("The state directory cannot be used, so nothing is counted or stopped: {cause}", { cause }),
      remedy: t("Free some room on its disk, and make {folder} a writable folder.", { folder: home.state }),
    }),
  );
}

/** A hook has failed for lack of room. Someone who is asleep sees no status, so they are alerted, once a day. */
export function announceFullDisk(home: Home, agent: string, error: unknown): void {
  if (!["ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "")) return;
  alert(home, `full-disk-${localDay(Date.now())}`, { kind: "full-disk", agent, error: messageOf(error) });
}

/** A writer that is killed leaves half a record, but never a file that begins with anything else. */
function requireRecords(file: string): void {
  const first = firstBytes(file, 1);
  if (first && first !== "{" && file.endsWith(".jsonl")) throw new Error(t("it is damaged"));
}

export function ledgerLapses(home: Home): Lapse[] {
  const folder = ledgerFolder(home);
  const lapseAt = (path: string) => (cause: string) => ({
    message: t("{path} cannot be read, so what was spent is not fully known: {cause}", { path, cause }),
    remedy: t("Make it readable again, or move it away."),
  });
  let names: string[] = [];
  const ofFolder = ifThrows(() => (names = listFolder(folder)), lapseAt(folder));
  const files = names.filter((name) => /^\d{4}-/.test(name)).map((name) => join(folder, name));
  const ofFiles = files.flatMap((file) => ifThrows(() => requireRecords(file), lapseAt(file)));
  return [...ofFolder, ...ofFiles];
}

export function vanishedHooks(agent: string): Lapse {
  return {
    message: t("{agent} was connected, but our hooks are gone from its settings, so it is not watched", {
      agent: agentName(agent),
    }),
    remedy: t("To put them back, run: brake connect {agent}. If you meant it, run: brake disconnect {agent}", {
      agent,
    }),
  };
}

/** Our hooks are gone, or the doctor would find a problem with them that the user was not told of at the start. */
function lapsesOfAgent(home: Home, agent: string): Lapse[] {
  if (hasVanished(home, agent)) return [vanishedHooks(agent)];
  const view = connectedView(home, agent) ?? home;
  const known = knownProblems(home, agent);
  const connector = findAgent(agent)?.setup?.().connector;
  if (!connector) return [];
  // The known problems are stored in English.
  const isNew = inEnglish(() => connector.diagnose(view, home.user)).map(
    ({ severity, message }) => severity === "problem" && !known.includes(message),
  );
  if (!isNew.includes(true)) return [];
  return connector
    .diagnose(view, home.user)
    .filter((_, index) => isNew[index])
    .map(({ message, remedy }) => ({ message: labelled(agentName(agent), message.replace(/[.。]$/, "")), remedy }));
}

/** `ofWork` finds those that only what the agent has been doing can show. */
export function hookLapses(home: Home, ofWork: (agent: string) => Lapse[]): Lapse[] {
  return CONNECTABLE.flatMap((agent) => {
    try {
      return hasConnection(home, agent) && !isOrphaned(home, agent)
        ? [...lapsesOfAgent(home, agent), ...ofWork(agent)]
        : [];
    } catch (error) {
      const message = t("The settings of {agent} cannot be read: {cause}", {
        agent: agentName(agent),
        cause: messageOf(error),
      });
      return [{ message, remedy: t("Correct that file.") }];
    }
  });
}
