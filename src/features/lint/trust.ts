import { join } from "node:path";
import { parseBlacklist } from "../../learning/blacklist/parse";
import { isUsersAlone } from "../../learning/blacklist/project";
import { refuseTexts, setTrust } from "../../store/settings/acceptance";
import type { Home } from "../../store/settings/home";
import { PROJECT_FILES, type Project } from "../../store/settings/project";
import { withProjectConfig } from "../../store/settings/project-config";
import { UserError } from "../../system/user-error";
import { counted } from "../../text/counted";
import { excerpt } from "../../text/excerpt";
import { settleProject } from "../status/project-notice";

function ruleEffects({ folder, texts }: Project): string[] {
  const { blacklist } = parseBlacklist(texts.blacklist ?? "");
  const file = join(folder, PROJECT_FILES.blacklist);
  if (!blacklist) throw new UserError(`${file} has an error, so nothing was accepted; brake lint shows it`);
  const { rules, severity, allow, blockedSkills } = blacklist;
  return [
    ...rules.map(({ id }) => `the rule ${id} is added`),
    ...[...severity].map(([rule, level]) =>
      isUsersAlone(rule) && level !== "error" ? `${rule} stays as you have it` : `${rule} becomes ${level}`,
    ),
    ...(allow.length > 0 ? [`${counted(allow.length, "exception")} added, never to a safety rule`] : []),
    ...blockedSkills.map((skill) => `the skill ${skill} is blocked`),
  ];
}

/** What accepting a project's files would change, a line each. Throws if they have a mistake. */
export function effectsOf(home: Home, project: Project): string[] {
  if (project.problem) throw new UserError(`${project.problem}, so nothing was accepted`);
  const { effects, problems } = withProjectConfig(home.config, project.texts.config ?? "", project.folder);
  const [mistake] = problems;
  if (mistake) {
    const file = join(project.folder, PROJECT_FILES.config);
    throw new UserError(`${file}:${mistake.line}: ${excerpt(mistake.message, 300)}, so nothing was accepted`);
  }
  return [...effects, ...ruleEffects(project)].map((line) => excerpt(line, 300));
}

/** Accepts the project's files as they were read. Returns what that changes. */
export function trust(home: Home, project: Project): string[] {
  const effects = effectsOf(home, project);
  setTrust(home, project.folder, project.texts);
  settleProject(home, project.folder);
  return effects;
}

/** Turns the project's files down as they were read. What was accepted before still holds. */
export function refuse(home: Home, project: Project): void {
  refuseTexts(home, project.folder, project.texts);
  settleProject(home, project.folder);
}
