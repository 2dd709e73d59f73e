import { utimesSync } from "node:fs";
import { openSession } from "../../src/features/live/effects";
import { countCalls } from "../../src/features/live/verdicts";
import { logFile } from "../../src/store/sessions/session-log";
import { times } from "./scenario";

export const call = (input, ok = false) => ({
  tool: "shell",
  name: "Bash",
  input,
  ok,
  output: ok ? `did ${input}` : "error: no rule",
  at: Date.now(),
});

/** Writes a session through the real store, without a process for each event. */
export function storeSession(home, session, { passes = 0, failures = 0 } = {}) {
  const log = openSession(home, { agent: "claude", session });
  countCalls(
    log,
    times(passes, (i) => call(`touch file-${i}`, true)),
    undefined,
  );
  for (let i = 0; i < failures; i++) countCalls(log, [call("make")], undefined);
  return log;
}

export function backdate(file, days) {
  const then = new Date(Date.now() - days * 86_400_000);
  utimesSync(file, then, then);
}

export const ageSession = (log, days) => backdate(logFile(log.home, log.key), days);
