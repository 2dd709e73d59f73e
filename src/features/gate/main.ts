import { findAgent, connectedAgents } from "../../agents";
import { basename, dirname, join } from "node:path";
import { loadedBy, writesOf, type PlannedCall } from "../../agents/learning/calls";
import type { Write } from "../../agents/learning/writes";
import { excerpt } from "../../text/excerpt";
import { fingerprint } from "../../text/fingerprint";
import { isBlocked } from "../../learning/blacklist/blacklist";
import type { Finding } from "../../learning/finding";
import type { Home } from "../../store/settings/home";
import { markClaimsDue } from "../../store/sessions/claims";
import { Linter } from "../lint/linter";
import { flagOf } from "../skills/survey";
import { blockSkills } from "./block-skills";
import { newFindings } from "./new-findings";
import { toOwnFiles } from "./own-files";
import { modeOf, type Objection } from "./ruling";
import { suspectWrite } from "../skills/suspect-write";
import { subjectOfWrite } from "../../agents/learning/files";
import { toDangerousSkill } from "./dangerous-skill";

export { checkClaims } from "../lint/check-claims";

function shortName(file: string): string {
  return excerpt(join(basename(dirname(file)), basename(file)), 100);
}

function toWrite(linter: Linter, write: Write): Objection[] {
  const found = newFindings(linter, write);
  if (!found) return [];
  markClaimsDue(linter.home);
  const object =
    (effect: Objection["effect"]) =>
    (finding: Finding): Objection => {
      const flag = flagOf(write.file, write.after, finding);
      const { rule, text } = flag;
      // The user's leave for a dangerous write is for that very text.
      const key = fingerprint(effect === "ask" ? write.file + write.after : `${write.file} ${rule} ${text}`);
      return {
        effect,
        rule,
        key,
        target: shortName(write.file),
        found: text,
        advice: excerpt(finding.message, 500),
        quotes: finding.quotes,
        write: suspectWrite(flag),
      };
    };
  const [lessons, scan] = [modeOf(linter.home, "gateLessons"), modeOf(linter.home, "gateScan")];
  const asks = ({ severity }: Finding): boolean => scan === "enforce" && severity === "error";
  const refuses = lessons === "enforce" || lessons === "refuse";
  // The details of a task are often just what the user wants in a project's own instructions.
  const isWanted = ({ rule }: Finding): boolean =>
    rule === "lesson/one-off-residue" && subjectOfWrite(write, linter.home)?.kind === "context";
  const toLesson = (finding: Finding): Objection => {
    if (isWanted(finding)) return object("caution")(finding);
    return object(lessons === "refuse" ? "refuse" : refuses ? "return" : "flag")(finding);
  };
  const toLessons = [
    ...found.own.map(object(refuses ? "refuse" : "flag")),
    ...found.lessons.map(toLesson),
    ...found.suspicions.map(object("caution")),
  ];
  return [
    ...(lessons === "off" ? [] : toLessons),
    ...(scan === "off" ? [] : found.safety.map((finding) => object(asks(finding) ? "ask" : "flag")(finding))),
  ];
}

function toLoad({ home, blacklist }: Linter, call: PlannedCall): Objection[] {
  const mode = modeOf(home, "gateBlockedSkills");
  const skill = mode === "off" ? undefined : loadedBy(call).find((name) => isBlocked(blacklist, [name]));
  if (skill === undefined) return [];
  const advice =
    "The user's blacklist blocks this skill, so do the task without it. They can unblock it in blacklist.yaml.";
  const name = excerpt(skill, 100);
  return [
    {
      effect: mode === "enforce" ? "refuse" : "flag",
      rule: "blacklist/blocked-skill",
      key: name,
      target: name,
      found: name,
      advice,
    },
  ];
}

export function objectionsTo(home: Home, call: PlannedCall, session: string): Objection[] {
  const linter = new Linter(home);
  linter.session = session;
  const writes = writesOf(call, home);
  return [
    ...toOwnFiles(home, call, writes),
    ...toLoad(linter, call),
    ...toDangerousSkill(linter, call),
    ...writes.flatMap((write) => toWrite(linter, write)),
  ];
}

export function applyBlacklist(home: Home): string[] {
  return blockSkills(home, connectedAgents(home));
}

/** Keeps a write waiting for the user's approval. False if the agent has no way to make it later. */
export function holdForApproval(home: Home, { agent, name, args }: PlannedCall): boolean {
  return findAgent(agent)?.setup?.().approvals?.stage(home, name, args) ?? false;
}
