import type { Entry } from "../../brake/entry";
import { commandsOf } from "../../shell/commands";
import type { Home } from "../../store/settings/home";
import { readEntries } from "../../store/sessions/log-reader";
import { logFile, storedSessions } from "../../store/sessions/session-log";

const SESSIONS = 50;
const TAIL_BYTES = 200_000;

/** When each tool, and each program run on its own in a shell, last succeeded in the recent sessions. */
export function toolSuccesses(home: Home): Map<string, number> {
  const successes = new Map<string, number>();
  for (const { key } of storedSessions(home).slice(0, SESSIONS)) {
    const visit = (entry: Entry): void => {
      const step = entry.type === "call" ? entry.step : undefined;
      if (!step || step.failure || step.effect === "none") return;
      // In a pipe or a list, success says nothing of the earlier programs.
      const commands = step.action.startsWith(`${step.tool} `)
        ? []
        : commandsOf(step.action).filter((c) => c.program !== "cd");
      const names = [step.tool, ...(commands.length === 1 ? commands.map(({ program }) => program) : [])];
      for (const name of names) successes.set(name, Math.max(step.at, successes.get(name) ?? 0));
    };
    readEntries(home, logFile(home, key), visit, TAIL_BYTES);
  }
  return successes;
}
