import { parse } from "jsonc-parser";
import { join } from "node:path";
import type { Limit } from "../../brake/budget/limits";
import { UNITS, type Spent } from "../../brake/budget/spend";
import { pausedUntil } from "../../store/sessions/pause";
import { readSettings } from "../../store/settings/config";
import type { Home } from "../../store/settings/home";
import { inProject, PROJECT_FILES, tightened, type Project } from "../../store/settings/project";
import { asObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import { changesOf } from "../lint/trust";
import { t } from "../../text/l10n";

// What a run is held to, and what the user must know about that before it starts.

/** Throws if the project may have a budget that cannot be read, since the run would then pass without it. */
function noticesOf(home: Home, project: Project): string[] {
  const { folder, texts, problem } = project;
  if (problem)
    throw new UserError(t("{problem}. The run is refused, since it would lack that file's limits", { problem }));
  const file = join(folder, PROJECT_FILES.config);
  const mistakes = readSettings(texts.config ?? "").problems;
  const written = asObject(parse(texts.config ?? "")) ?? {};
  // A limit may also stand under a misspelt name, or in the wrong place.
  const holdsLimit = (name: string): boolean =>
    UNITS.some((unit) => JSON.stringify([name, written[name]]).includes(`"${unit}"`));
  const grave = mistakes.find(({ setting = "budget" }) => setting === "budget" || holdsLimit(setting));
  if (grave)
    throw new UserError(
      t("{file}:{line}: {message}. The run is refused, since it may lack a budget", {
        file,
        line: grave.line,
        message: grave.message,
      }),
    );
  const { changes, ruleMistake } = changesOf(home, project);
  const leftOut = changes.filter(({ direction }) => direction === "loosens" || direction === "changes");
  const heading = t("These settings of {folder} are left out until you accept them with brake trust:", { folder });
  return [
    ...mistakes.map(({ line, message }) => `${file}:${line}: ${message}`),
    ...(ruleMistake ? [t("{ruleMistake}, so its rules are left out.", { ruleMistake })] : []),
    ...(leftOut.length > 0 ? [[heading, ...leftOut.map(({ text }) => `  ${text}`)].join("\n")] : []),
  ];
}

/** Tells, once, what is left out of each project that the run works in. It throws as `noticesOf` does. */
export function projectChecker(home: Home, tell: (text: string) => void): (cwd: string) => void {
  const [folders, projects] = [new Set<string>(), new Set<string>()];
  return (cwd) => {
    if (folders.has(cwd)) return;
    folders.add(cwd);
    for (const project of inProject(home, cwd).projects ?? []) {
      if (!project.trusted && !projects.has(project.folder)) noticesOf(home, project).forEach(tell);
      projects.add(project.folder);
    }
  };
}

/** The limits are fixed now, so that an agent that edits the project's file, or checks out a branch, keeps them. */
export function termsFor(home: Home, cwd: string, budget: Partial<Spent>): { limits: Limit[]; notices: string[] } {
  if (!home.config.enabled)
    throw new UserError(
      t('"enabled" is false in {configFile}, so nothing would brake the run. It was not started', {
        configFile: home.configFile,
      }),
    );
  const accepted = inProject(home, cwd);
  const notices: string[] = [];
  if (pausedUntil(home) !== undefined)
    notices.push(t("The brake is paused, so nothing is stopped until the pause ends. To end it now: brake resume"));
  const own = UNITS.flatMap((unit): Limit[] => {
    const value = budget[unit];
    return value === undefined ? [] : [{ scope: "run", unit, value }];
  });
  return { limits: [...own, ...tightened(accepted).limits.slice(accepted.config.limits.length)], notices };
}
