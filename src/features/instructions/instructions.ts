import { excerpt } from "../../text/excerpt";
import { quote } from "../../text/quote";
import { defaultInstructions, MAX_CONTEXT } from "../../brake/instructions";
import { levelOf } from "../../brake/hints/ladder";
import { blockOf } from "../../brake/named";
import { nameOf } from "../../brake/session";
import { createFile } from "../../system/files";
import type { Home } from "../../store/settings/home";
import { ownInstructions, instructionsFile } from "../../store/settings/instructions-file";
import { namedActions } from "../../store/named/named-actions";
import { pausedUntil } from "../../store/sessions/pause";
import type { SessionLog } from "../../store/sessions/session-log";
import { brakeCommand } from "../../store/installation/brake-command";
import { findAgent } from "../../agents";
import type { Standing } from "../../agents/adapter";
import { doubtLines } from "./doubts";

export const BANNER = "BRAKE SYSTEM IS ACTIVE";
const MAX_LISTED = 10;

/** Writes the default unless the file exists, and returns its path. From then on it is the user's. */
export function ensureInstructions(home: Home): string {
  const file = instructionsFile(home);
  createFile(file, defaultInstructions(home.config));
  return file;
}

/** The user's own file whole, or else the parts of the default that this agent can use. Without an agent, all of it. */
export function instructionsText(home: Home, agent?: string): string {
  const abilities = agent === undefined ? undefined : (findAgent(agent)?.abilities ?? {});
  return ownInstructions(home) ?? defaultInstructions(home.config, abilities).trim();
}

/** The user's other texts and the instructions, none of them twice. */
function textsFor(home: Home, agent: string | undefined, ownTexts: string[]): string[] {
  const texts = [...new Set([...ownTexts.map((text) => text.trim()), instructionsText(home, agent)])];
  return texts.filter((text) => text && !texts.some((other) => other !== text && other.includes(text)));
}

export function standingText(home: Home, ownTexts: string[], maxLength: number, agent?: string): string {
  return joinedWithin(home, textsFor(home, agent, ownTexts), maxLength);
}

function joinedWithin(home: Home, texts: string[], maxLength: number): string {
  const whole = texts.join("\n\n");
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
export function sessionContext(home: Home, log?: SessionLog, ownTexts: string[] = [], standing?: Standing): string {
  const lines = statusLines(home, log);
  const brake = brakeCommand(home);
  const paused = log?.paused ?? pausedUntil(home) !== undefined;
  const opening = [
    BANNER,
    `Status: ${paused ? "paused by the user; " : ""}${lines.length > 0 ? "failing actions:" : "no failing actions."}`,
    ...lines,
    ...(brake === "brake" ? [] : [`Run \`brake\` as: ${brake}`]),
    ...doubtLines(home, log?.session.origin),
  ].join("\n");
  const agent = log?.session.origin?.agent;
  const known = standing ? standingText(home, standing.ownTexts, standing.maxLength, agent) : "";
  const missing = textsFor(home, agent, ownTexts).filter((text) => !known.includes(text));
  return `${opening}\n\n${joinedWithin(home, missing, MAX_CONTEXT - opening.length)}`.trimEnd();
}
