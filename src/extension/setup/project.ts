import { basename, join } from "node:path";
import * as vscode from "vscode";
import type { ProjectChange } from "../../features/lint/project-changes";
import { PROJECT_FILES, projectOf, type Project } from "../../store/settings/project";
import { fingerprint } from "../../text/fingerprint";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { watchPaths } from "../editor/path-watch";

const MOST_NAMED = 4;
/** VS Code shows 1000 characters. */
const LONGEST_NOTIFICATION = 900;

type Buttons = Record<string, () => unknown>;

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
  const rest = more === 1 ? "One more change weakens nothing." : `${more} more changes weaken nothing.`;
  return [...named.map(({ text }) => text), ...(more > 0 ? [rest] : [])].join(" ") || "They change nothing yet.";
}

/** A notification cuts a long text short. The decision then moves to a dialog, which has room for every change. */
function offer(severity: "info" | "warning", opening: string, changes: ProjectChange[], buttons: Buttons): void {
  const text = `${opening} ${summaryOf(changes)}`;
  const review = async (): Promise<unknown> => {
    const detail = changes.map((change) => change.text).join("\n");
    const pressed = await vscode.window.showWarningMessage(opening, { modal: true, detail }, ...Object.keys(buttons));
    return pressed && buttons[pressed]?.();
  };
  if (text.length <= LONGEST_NOTIFICATION) notify(severity, text, buttons);
  else notify(severity, `${opening} They change too much to list here.`, { "Review…": review });
}

/** Accept takes the files as they were when the question was put, whatever is written to them meanwhile. */
async function ask(brake: Brake, project: Project): Promise<void> {
  const { changesOf, mistakeIn } = await import("../../features/lint/trust");
  const mistake = mistakeIn(brake.home, project);
  if (mistake) {
    const buttons: Buttons = project.problem ? {} : { "Show Files": () => showFiles(project) };
    notify("warning", `This project's Agent Brake settings cannot be accepted as they are: ${mistake}.`, buttons);
    return;
  }
  const { changes } = changesOf(brake.home, project);
  const question = project.accepted
    ? "Use this project's changed Agent Brake settings?"
    : "Use this project's own Agent Brake settings?";
  offer("warning", question, changes, {
    Accept: () => brake.run("trust", project),
    "Show Files": () => showFiles(project).then(() => ask(brake, project)),
    ...(project.accepted ? { "Keep Earlier": () => brake.run("refuse", project) } : { "Not Now": () => undefined }),
  });
}

/** Shows what the user has accepted, whatever has become of the files since. */
async function showAccepted(brake: Brake, project: Project): Promise<void> {
  if (!project.accepted) return;
  const { changesOf } = await import("../../features/lint/trust");
  const { changes } = changesOf(brake.home, { ...project, texts: project.accepted, trusted: true });
  offer("info", `You have accepted the Agent Brake settings of ${basename(project.folder)}.`, changes, {
    "Take Back": () => brake.run("revoke", project),
    Keep: () => undefined,
  });
}

export async function askAboutProject(brake: Brake, folder?: string): Promise<void> {
  const projects = (folder ? [folder] : brake.projects).flatMap((one) => projectOf(brake.home, one) ?? []);
  for (const project of projects) {
    await showAccepted(brake, project);
    if (!project.trusted) await ask(brake, project);
  }
  if (projects.length === 0) notify("info", `This project has no ${PROJECT_FILES.config} and no blacklist.yaml.`);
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
