import { agentName } from "../agents/names";
import type { Done } from "../features/skills/rounds";
import type { Flag } from "../features/skills/survey";
import { nothingToTidy, factsOf, provenanceTitles, type ListedSkill } from "../features/skills/wording";
import { counted } from "../text/counted";
import { t } from "../text/l10n";
import { foundText } from "../text/found";
import { labelled, withAside, withCommas } from "../text/punctuation";

export function flagLines(flags: Flag[], indent = ""): string[] {
  return flags.map(({ file, line, rule, text }) => `${indent}${file}:${line}: “${foundText(text)}” [${rule}]`);
}

export function skillsText(skills: ListedSkill[]): string {
  const lines = Object.entries(provenanceTitles()).flatMap(([provenance, title]) => {
    const group = skills.filter((skill) => skill.provenance === provenance);
    const rows = group.map(
      (skill) => `  ${labelled(skill.name, withCommas([agentName(skill.agent), ...factsOf(skill)]))}`,
    );
    return rows.length > 0 ? [withAside(title, String(rows.length)), ...rows] : [];
  });
  return lines.join("\n") || t("No agent has any skills here.");
}

export function proposalsText(skills: ListedSkill[], left: string[]): string {
  if (skills.length === 0) return nothingToTidy(left, "\n");
  const lines = skills.flatMap(({ name, verdict, findings }) => [
    verdict === "dangerous" ? t("Would archive {name} (dangerous)", { name }) : t("Would archive {name}", { name }),
    ...flagLines(findings, "  "),
  ]);
  return [
    ...lines,
    ...left,
    "",
    t("Nothing was changed. To archive these, after a snapshot: brake skills tidy --apply"),
  ].join("\n");
}

export function doneText(
  doneLine: (name: string, folder: string) => string,
  { snapshot, skills, warnings }: Done,
): string {
  const lines = skills.map(({ name, folder }) => doneLine(name, folder));
  return [
    ...lines,
    ...warnings,
    snapshot ? t("To undo this: brake skills rollback {snapshot}", { snapshot }) : t("Nothing was changed."),
  ].join("\n");
}

export function historyText(rounds: { id: string; reason: string; skills: string[] }[]): string {
  const names = (skills: string[]): string =>
    skills.length > 5 ? counted(skills.length, "skill") : withCommas(skills);
  return (
    rounds.map(({ id, reason, skills }) => `${id}  ${reason}: ${names(skills)}`).join("\n") ||
    t("There is nothing to roll back yet.")
  );
}
