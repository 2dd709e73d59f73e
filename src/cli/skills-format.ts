import { agentName } from "../agents/names";
import type { Done } from "../features/skills/rounds";
import type { Flag } from "../features/skills/survey";
import { nothingToTidy, factsOf, PROVENANCES, type ListedSkill } from "../features/skills/wording";

export function flagLines(flags: Flag[], indent = ""): string[] {
  return flags.map(({ file, line, rule, text }) => `${indent}${file}:${line}: “${text}” [${rule}]`);
}

export function skillsText(skills: ListedSkill[]): string {
  const lines = Object.entries(PROVENANCES).flatMap(([provenance, title]) => {
    const group = skills.filter((skill) => skill.provenance === provenance);
    const rows = group.map((skill) => `  ${skill.name}: ${[agentName(skill.agent), ...factsOf(skill)].join(", ")}`);
    return rows.length > 0 ? [`${title} (${rows.length})`, ...rows] : [];
  });
  return lines.join("\n") || "No agent has any skills here.";
}

export function proposalsText(skills: ListedSkill[], left: string[]): string {
  if (skills.length === 0) return nothingToTidy(left, "\n");
  const lines = skills.flatMap(({ name, verdict, findings }) => [
    `Would archive ${name}${verdict === "dangerous" ? " (dangerous)" : ""}`,
    ...flagLines(findings, "  "),
  ]);
  return [
    ...lines,
    ...left,
    "",
    "Nothing was changed. To archive these, after a snapshot: brake skills tidy --apply",
  ].join("\n");
}

export function doneText(verb: string, { snapshot, skills, warnings }: Done): string {
  const lines = skills.map(({ name, folder }) => `${verb} ${name}: ${folder}`);
  return [
    ...lines,
    ...warnings,
    snapshot ? `To undo this: brake skills rollback ${snapshot}` : "Nothing was changed.",
  ].join("\n");
}

export function historyText(rounds: { id: string; reason: string; skills: string[] }[]): string {
  const names = (skills: string[]): string => (skills.length > 5 ? `${skills.length} skills` : skills.join(", "));
  return (
    rounds.map(({ id, reason, skills }) => `${id}  ${reason}: ${names(skills)}`).join("\n") ||
    "There is nothing to roll back yet."
  );
}
