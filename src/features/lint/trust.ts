import { join } from "node:path";
import { parseBlacklist } from "../../learning/blacklist/parse";
import { refuseTexts, setTrust } from "../../store/settings/acceptance";
import type { Home } from "../../store/settings/home";
import { configWith, PROJECT_FILES, type Project } from "../../store/settings/project";
import { withProjectConfig } from "../../store/settings/project-config";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";
import { settleProject } from "../status/project-notice";
import { ruleChanges, settingChanges, type ProjectChange } from "./project-changes";
import { t } from "../../text/l10n";

const ORDER: ProjectChange["direction"][] = ["loosens", "changes", "tightens", "ignored"];
const SENTENCE_LENGTH = 300;

export interface ProjectChanges {
  /** What weakens protection comes first. */
  changes: ProjectChange[];
  /** Where config.json has its first mistake, and what that is. */
  settingMistake?: string | undefined;
  ruleMistake?: string | undefined;
}

/** What a project's files change, compared with those that the user accepted. If they are the same, with none. */
export function changesOf(home: Home, project: Project): ProjectChanges {
  const { folder, texts } = project;
  const earlier = project.trusted ? undefined : project.accepted;
  const { ignored, problems } = withProjectConfig(configWith(home, project, undefined), texts.config ?? "", folder);
  const [had, has] = [earlier, texts].map((own) => parseBlacklist(own?.blacklist ?? "").blacklist);
  const changes = [
    ...settingChanges(configWith(home, project, earlier), configWith(home, project, texts)),
    ...(had && has ? ruleChanges(had, has) : []),
    ...ignored.map((text): ProjectChange => ({ direction: "ignored", text })),
  ];
  const [mistake] = problems;
  return {
    changes: changes
      .map((change) => ({ ...change, text: excerpt(change.text, SENTENCE_LENGTH) }))
      .sort((a, b) => ORDER.indexOf(a.direction) - ORDER.indexOf(b.direction)),
    settingMistake:
      mistake && `${join(folder, PROJECT_FILES.config)}:${mistake.line}: ${excerpt(mistake.message, SENTENCE_LENGTH)}`,
    ruleMistake: has ? undefined : t("{file} has an error", { file: join(folder, PROJECT_FILES.blacklist) }),
  };
}

/** Why the project's files cannot be accepted as they are, if they cannot. */
export function mistakeIn(home: Home, project: Project): string | undefined {
  if (project.problem) return project.problem;
  const { settingMistake, ruleMistake } = changesOf(home, project);
  return settingMistake ?? ruleMistake;
}

/** Accepts the project's files as they were read. Returns what that changes, a sentence each. */
export function trust(home: Home, project: Project): string[] {
  const mistake = mistakeIn(home, project);
  if (mistake) throw new UserError(t("{mistake}, so nothing was accepted", { mistake }));
  const { changes } = changesOf(home, project);
  setTrust(home, project.folder, project.texts);
  settleProject(home, project.folder);
  return changes.map(({ text }) => text);
}

/** Takes the acceptance back, so that nothing of the project's applies. */
export function revoke(home: Home, { folder }: Project): void {
  setTrust(home, folder, undefined);
}

/** Turns the project's files down as they were read. What was accepted before still holds. */
export function refuse(home: Home, project: Project): void {
  refuseTexts(home, project.folder, project.texts);
  settleProject(home, project.folder);
}
