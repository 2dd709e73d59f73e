import { join } from "node:path";
import * as vscode from "vscode";
import { PROJECT_FILES, projectOf, type Project } from "../../store/settings/project";
import { fingerprint } from "../../text/fingerprint";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { watchPaths } from "../editor/path-watch";

const MOST_NAMED = 4;

async function showFiles({ folder, texts }: Project): Promise<void> {
  for (const name of ["blacklist", "config"] as const) {
    const file = vscode.Uri.file(join(folder, PROJECT_FILES[name]));
    if (texts[name] !== undefined) await vscode.window.showTextDocument(file, { preview: false });
  }
}

/** Accept takes the files as they were when the question was put, whatever is written to them meanwhile. */
async function ask(brake: Brake, project: Project): Promise<void> {
  const { effectsOf } = await import("../../features/lint/trust");
  const effects = effectsOf(brake.home, project);
  const more = effects.length > MOST_NAMED ? `; and ${effects.length - MOST_NAMED} more` : "";
  const summary = effects.slice(0, MOST_NAMED).join("; ") || "they change nothing yet";
  notify("warning", `Use this project's own Agent Brake settings? With them, ${summary}${more}.`, {
    Accept: () => brake.run("trust", project),
    "Show Files": () => showFiles(project).then(() => ask(brake, project)),
    "Not Now": () => undefined,
  });
}

export async function askAboutProject(brake: Brake, folder?: string): Promise<void> {
  const projects = (folder ? [folder] : brake.projects).flatMap((one) => projectOf(brake.home, one) ?? []);
  const waiting = projects.filter(({ trusted }) => !trusted);
  for (const project of waiting) await ask(brake, project);
  if (projects.length === 0) notify("info", `This project has no ${PROJECT_FILES.config} and no blacklist.yaml.`);
  else if (waiting.length === 0) notify("info", "You have accepted this project's settings already.");
}

/** Asks once for each content of a project's files: when the window opens, and when they change. */
export function offerProjectSettings(brake: Brake): vscode.Disposable {
  const { workspaceState } = brake.context;
  const look = async (): Promise<void> => {
    for (const project of brake.projects.flatMap((folder) => projectOf(brake.home, folder) ?? [])) {
      const [key, content] = [`asked ${project.folder}`, fingerprint(JSON.stringify(project.texts))];
      if (project.trusted || !brake.home.config.enabled || workspaceState.get(key) === content) continue;
      void workspaceState.update(key, content);
      await ask(brake, project);
    }
  };
  const files = (): string[] =>
    brake.projects.flatMap((folder) => Object.values(PROJECT_FILES).map((file) => join(folder, file)));
  return watchPaths(brake, files, () => void attempt(look));
}
