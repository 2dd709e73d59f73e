import { inventory, recordedRoots } from "../../agents/skills/inventory";
import { worstOf } from "../../learning/rules/safety/verdict";
import type { Home } from "../../store/settings/home";
import { archiveSlots, whyFixed } from "./archive";
import { runRound, withSkillsLock, type Done } from "./rounds";
import { survey } from "./survey";
import { isBlocked } from "../../learning/blacklist/blacklist";
import { loadBlacklist } from "../lint/blacklist";
import { basename } from "node:path";
import { needsTidying, type ListedSkill } from "./wording";
import { t } from "../../text/l10n";
import { groupBy } from "../../text/group-by";

export function listSkills(home: Home, projects: string[]): ListedSkill[] {
  const files = groupBy(survey(home, projects), ({ skill }) => skill);
  const { blacklist } = loadBlacklist(home);
  return inventory(home, projects).map((skill) => {
    const own = files.get(skill.folder);
    return {
      ...skill,
      blocked: isBlocked(blacklist, [skill.name, basename(skill.folder)]),
      findings: own?.flatMap(({ flags }) => flags) ?? [],
      verdict: own && worstOf(own.map(({ verdict }) => verdict)),
    };
  });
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
    .filter(needsTidying)
    .filter((skill) => !whyFixed(skill, all));
}

/** What a person should know besides the proposals: the bad skills that Tidy may not touch, and why. */
export function leftByTidy(home: Home, projects: string[]): string[] {
  const all = listSkills(home, projects);
  const left = all.filter(needsTidying).flatMap((skill) => {
    const why =
      whyFixed(skill, all) ?? (skill.provenance !== "agent-created" && t("it is not known to be agent-created"));
    if (!why) return [];
    const facts = { name: skill.name, why };
    return skill.verdict === "dangerous"
      ? t("{name} is dangerous, but is left alone: {why}.", facts)
      : t("{name} holds a bad lesson, but is left alone: {why}.", facts);
  });
  const unreadable = unreadableRecords(home).map((file) =>
    t("{file} cannot be read, so nobody knows who made the skills beside it.", { file }),
  );
  return [...left, ...unreadable];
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
