import { basename, join } from "node:path";
import * as vscode from "vscode";
import type { ProjectChange } from "../../features/lint/project-changes";
import { PROJECT_FILES, projectOf, type Project } from "../../store/settings/project";
import { fingerprint } from "../../text/fingerprint";
import type { Brake } from "../editor/brake";
import { attempt, notify, askInDialog, type Button } from "../editor/messages";
import { watchPaths } from "../editor/path-watch";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { choice } from "../editor/choices";

const MOST_NAMED = 4;
/** VS Code shows 1000 characters. */
const LONGEST_NOTIFICATION = 900;

async function showFiles({ folder, texts }: Project): Promise<void> {
  for (const name of ["blacklist", "config"] as const) {
    const file = vscode.Uri.file(join(folder, PROJECT_FILES[name]));
    if (texts[name] !== undefined) await vscode.window.showTextDocument(file, { preview: false });
  }
}

/** All that weakens protection, and then as much of the rest as is quickly read. */
function summaryOf(changes: ProjectChange[]): string {
  const weakening = changes.filter(({ direction }) => direction === "loosens").length;
  const named = changes.slice(0, Math.max(weakening, MOST_NAMED));
  const more = changes.length - named.length;
  const rest =
    more === 1 ? t("One more change weakens nothing.") : t("{count} more changes weaken nothing.", { count: more });
  return sentences(...named.map(({ text }) => text), ...(more > 0 ? [rest] : [])) || t("They change nothing yet.");
}

/** A notification cuts a long text short. The decision then moves to a dialog, which has room for every change. */
function offer(severity: "info" | "warning", opening: string, changes: ProjectChange[], buttons: Button[]): void {
  const text = `${opening} ${summaryOf(changes)}`;
  const detail = changes.map((change) => change.text).join("\n");
  const review = choice(t("Review…"), () => askInDialog("warning", opening, detail, ...buttons));
  if (text.length <= LONGEST_NOTIFICATION) notify(severity, text, ...buttons);
  else notify(severity, `${opening} ${t("They change too much to list here.")}`, review);
}

/** Accept takes the files as they were when the question was put, whatever is written to them meanwhile. */
async function ask(brake: Brake, project: Project): Promise<void> {
  const { changesOf, mistakeIn } = await import("../../features/lint/trust");
  const mistake = mistakeIn(brake.home, project);
  if (mistake) {
    const text = t("This project's Agent Brake settings cannot be accepted as they are: {mistake}.", { mistake });
    notify("warning", text, !project.problem && choice(t("Show Files"), () => showFiles(project)));
    return;
  }
  const { changes } = changesOf(brake.home, project);
  const question = project.accepted
    ? t("Use this project's changed Agent Brake settings?")
    : t("Use this project's own Agent Brake settings?");
  offer("warning", question, changes, [
    choice(t("Accept"), () => brake.run("trust", project)),
    choice(t("Show Files"), () => showFiles(project).then(() => ask(brake, project))),
    project.accepted ? choice(t("Keep Earlier"), () => brake.run("refuse", project)) : { label: t("Not Now") },
  ]);
}

/** Shows what the user has accepted, whatever has become of the files since. */
async function showAccepted(brake: Brake, project: Project): Promise<void> {
  if (!project.accepted) return;
  const { changesOf } = await import("../../features/lint/trust");
  const { changes } = changesOf(brake.home, { ...project, texts: project.accepted, trusted: true });
  const opening = t("You have accepted the Agent Brake settings of {project}.", { project: basename(project.folder) });
  offer("info", opening, changes, [choice(t("Take Back"), () => brake.run("revoke", project)), { label: t("Keep") }]);
}

export async function askAboutProject(brake: Brake, folder?: string): Promise<void> {
  const projects = (folder ? [folder] : brake.projects).flatMap((one) => projectOf(brake.home, one) ?? []);
  for (const project of projects) {
    await showAccepted(brake, project);
    if (!project.trusted) await ask(brake, project);
  }
  if (projects.length === 0)
    notify("info", t("This project has no {file} and no blacklist.yaml.", { file: PROJECT_FILES.config }));
}

/** Asks once for each content of a project's files: when the window opens, and when they change. */
export function offerProjectSettings(brake: Brake): vscode.Disposable {
  const { workspaceState } = brake.context;
  const look = async (): Promise<void> => {
    for (const project of brake.projects.flatMap((folder) => projectOf(brake.home, folder) ?? [])) {
      const [key, content] = [`asked ${project.folder}`, fingerprint(JSON.stringify(project.problem ?? project.texts))];
      if (project.trusted || project.refused || !brake.home.config.enabled || workspaceState.get(key) === content)
        continue;
      void workspaceState.update(key, content);
      await ask(brake, project);
    }
  };
  const files = (): string[] =>
    brake.projects.flatMap((folder) => Object.values(PROJECT_FILES).map((file) => join(folder, file)));
  return watchPaths(brake, files, () => void attempt(look));
}
