import { inventory, recordedRoots, type Skill } from "../../agents/skills/inventory";
import { worstOf, type Verdict } from "../../learning/rules/safety/verdict";
import type { Home } from "../../store/settings/home";
import { archiveSlots, whyFixed } from "./archive";
import { runRound, withSkillsLock, type Done } from "./rounds";
import { survey, type Flag, type Surveyed } from "./survey";

export interface ListedSkill extends Skill {
  findings: Flag[];
  /** Absent for an archived skill, which no agent loads. */
  verdict?: Verdict | undefined;
}

export function listSkills(home: Home, projects: string[]): ListedSkill[] {
  const files = new Map<string | undefined, Surveyed[]>();
  for (const file of survey(home, projects)) files.set(file.skill, [...(files.get(file.skill) ?? []), file]);
  return inventory(home, projects).map((skill) => {
    const own = files.get(skill.folder);
    return {
      ...skill,
      findings: own?.flatMap(({ flags }) => flags) ?? [],
      verdict: own && worstOf(own.map(({ verdict }) => verdict)),
    };
  });
}

export function isBadLesson({ rule }: Flag): boolean {
  return rule.startsWith("lesson/") || rule.startsWith("blacklist/custom/");
}

/** The agents' records of who created each skill, where they cannot be read. */
export function unreadableRecords(home: Home): string[] {
  return [...recordedRoots(home)].flatMap(([root, { records }]) => records.unreadable(root) ?? []);
}

/** Those that an agent provably created, and that hold a bad lesson or are dangerous. */
export function tidyProposals(home: Home, projects: string[]): ListedSkill[] {
  const all = listSkills(home, projects);
  return all
    .filter(({ provenance, state }) => provenance === "agent-created" && state !== "archived")
    .filter(({ findings, verdict }) => verdict === "dangerous" || findings.some(isBadLesson))
    .filter((skill) => !whyFixed(skill, all));
}

/** Archives the proposals in one round. `only` narrows them to the folders that the user has seen and chosen. */
export function tidy(home: Home, projects: string[], only?: string[]): Done {
  return withSkillsLock(home, () => {
    const taken = new Set<string>();
    const chosen = tidyProposals(home, projects).filter(({ folder }) => only?.includes(folder) ?? true);
    return runRound(
      home,
      "tidy",
      chosen.flatMap((skill) => archiveSlots(home, skill, taken)),
    );
  });
}
