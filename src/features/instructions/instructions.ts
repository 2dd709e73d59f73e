import { excerpt } from "../../text/excerpt";
import { quote } from "../../text/quote";
import { defaultInstructions, MAX_CONTEXT } from "../../brake/instructions";
import { levelOf } from "../../brake/hints/ladder";
import { blockOf } from "../../brake/named";
import { nameOf } from "../../brake/session";
import { createFile, readText } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { instructionsFile } from "../../store/settings/instructions-file";
import { namedActions } from "../../store/named/named-actions";
import { pausedUntil } from "../../store/sessions/pause";
import type { SessionLog } from "../../store/sessions/session-log";
import { brakeCommand } from "../../store/installation/brake-command";

export const BANNER = "BRAKE SYSTEM IS ACTIVE";
const MAX_LISTED = 10;

/** Writes the default unless the file exists, and returns its path. From then on it is the user's. */
export function ensureInstructions(home: Home): string {
  const file = instructionsFile(home);
  createFile(file, defaultInstructions(home.config));
  return file;
}

export function instructionsText(home: Home): string {
  return (readText(instructionsFile(home)) ?? defaultInstructions(home.config)).trim();
}

/** The user's other texts and the instructions, none of them twice, cut to what the agent takes. */
export function standingText(home: Home, ownTexts: string[], maxLength: number): string {
  const texts = [...new Set([...ownTexts.map((text) => text.trim()), instructionsText(home)])];
  const whole = texts
    .filter((text) => text && !texts.some((other) => other !== text && other.includes(text)))
    .join("\n\n");
  if (whole.length <= maxLength) return whole;
  const notice = `\n[Cut here. The instructions are in ${instructionsFile(home)}]`;
  return whole.slice(0, maxLength - notice.length).replace(/[\ud800-\udbff]$/, "") + notice;
}

/** The session's own streaks and the named actions, never another session's. */
function statusLines(home: Home, log: SessionLog | undefined): string[] {
  const { config } = home;
  const line = (name: string, count: number, stopped = false): string =>
    `- ${quote(excerpt(name, 80))}: ${count} failed, level ${levelOf(count, config)}${stopped ? ", stopped: ask the user" : ""}`;
  const named = namedActions(home).map((action) => line(action.name, action.count, Boolean(blockOf(action, config))));
  const own = log?.session.histories.find(({ subagent }) => subagent === undefined)?.history.streaks ?? [];
  return [...own.map((streak) => line(nameOf(streak), streak.count)), ...named].slice(0, MAX_LISTED);
}

/** What the model is told when a session starts, and again after compaction. */
export function sessionContext(home: Home, log?: SessionLog, ownTexts: string[] = []): string {
  const lines = statusLines(home, log);
  const brake = brakeCommand(home);
  const paused = log?.paused ?? pausedUntil(home) !== undefined;
  const opening = [
    BANNER,
    `Status: ${paused ? "paused by the user; " : ""}${lines.length > 0 ? "failing actions:" : "no failing actions."}`,
    ...lines,
    ...(brake === "brake" ? [] : [`Run \`brake\` as: ${brake}`]),
  ].join("\n");
  return `${opening}\n\n${standingText(home, ownTexts, MAX_CONTEXT - opening.length)}`;
}
