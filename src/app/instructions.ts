import { excerpt } from "../brake/excerpt";
import { quote } from "../brake/hint";
import { defaultInstructions } from "../brake/instructions";
import { levelOf } from "../brake/ladder";
import { blockOf } from "../brake/named";
import { nameOf } from "../brake/session";
import { createFile, readText } from "../store/files";
import type { Home } from "../store/home";
import { instructionsFile } from "../store/instructions";
import { namedActions } from "../store/named-actions";
import { isPaused } from "../store/pause";
import type { SessionLog } from "../store/session-log";
import { brakeCommand } from "./brake-command";

export const BANNER = "BRAKE SYSTEM IS ACTIVE";
const MAX_LISTED = 10;
/** Agents move a longer hook text into a file, and show the model only its opening. */
const MAX_CONTEXT = 9500;

/** Writes the default unless the file exists, and returns its path. From then on it is the user's. */
export function ensureInstructions(home: Home): string {
  const file = instructionsFile(home);
  createFile(file, defaultInstructions(home.config));
  return file;
}

export function instructionsText(home: Home): string {
  return (readText(instructionsFile(home)) ?? defaultInstructions(home.config)).replace(/^\uFEFF/, "").trim();
}

/** The session's own streaks and the named actions, never another session's. */
function statusLines(log: SessionLog): string[] {
  const { config } = log.home;
  const line = (name: string, count: number, stopped = false): string =>
    `- ${quote(excerpt(name))}: ${count} failed, level ${levelOf(count, config)}${stopped ? ", stopped: ask the user" : ""}`;
  const named = namedActions(log.home).map((action) =>
    line(action.name, action.count, Boolean(blockOf(action, config))),
  );
  const own = log.session.tracks.filter(({ subagent }) => subagent === undefined).flatMap(({ track }) => track.streaks);
  return [...own.map((streak) => line(nameOf(streak), streak.count)), ...named].slice(0, MAX_LISTED);
}

/** What the model is told when a session starts, and again after compaction. */
export function sessionContext(log: SessionLog): string {
  const lines = statusLines(log);
  const brake = brakeCommand(log.home);
  const opening = [
    BANNER,
    `Status: ${isPaused(log) ? "paused by the user; " : ""}${lines.length > 0 ? "failing actions:" : "no failing actions."}`,
    ...lines,
    ...(brake === "brake" ? [] : [`Run \`brake\` as: ${brake}`]),
  ].join("\n");
  const whole = `${opening}\n\n${instructionsText(log.home)}`;
  if (whole.length <= MAX_CONTEXT) return whole;
  return `${whole.slice(0, MAX_CONTEXT)}\n[Cut here. The rest is in ${instructionsFile(log.home)}]`;
}
