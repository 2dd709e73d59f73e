import { join } from "node:path";
import { limitsIn, withChangeTimes, type Limit } from "../../brake/budget/limits";
import { withLock } from "../../system/disk/lock";
import { readText, realPath, replaceFile } from "../../system/files";
import { asArray, asObject, parseJson, type JsonObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import { FORMAT } from "../version";
import { readSettings } from "./config";
import type { Home } from "./home";
import { t } from "../../text/l10n";

// What the user has decided about each project's files. Texts are stored whole rather than hashed, so no other text can
// match, and so that they hold whatever becomes of the files.

/** The text of each file that a project has. Line ends are left out of it, since a checkout may change them. */
export interface ProjectTexts {
  config?: string | undefined;
  blacklist?: string | undefined;
}

/** Each part is keyed by the real path of a project's folder. */
export interface Decisions {
  /** The accepted texts. */
  projects: JsonObject;
  /** The newer texts that the user has turned down. */
  refused: JsonObject;
  /** The accepted limits, with the time of each one's last change. */
  limits: JsonObject;
}

export function trustFile(home: Home): string {
  return join(home.root, "trusted-projects.json");
}

/** Throws if the file is damaged, since to go on would drop every project's limits in silence. */
export function readDecisions(home: Home): Decisions {
  const stored = asObject(parseJson(readText(trustFile(home)) ?? "{}"));
  if (!stored)
    throw new UserError(
      t("{trustFile} is damaged. Delete it, and accept your projects again", { trustFile: trustFile(home) }),
    );
  const part = (name: keyof Decisions): JsonObject => asObject(stored[name]) ?? {};
  return { projects: part("projects"), refused: part("refused"), limits: part("limits") };
}

function decide(home: Home, folder: string, change: (decisions: Decisions, key: string) => void): void {
  withLock(join(home.state, "locks", "trust"), () => {
    const decisions = readDecisions(home);
    change(decisions, realPath(folder));
    replaceFile(trustFile(home), `${JSON.stringify({ v: FORMAT, ...decisions }, null, 2)}\n`);
  });
}

/** Accepts these texts for a folder. With none, it takes the acceptance back. */
export function setTrust(home: Home, folder: string, texts: ProjectTexts | undefined): void {
  decide(home, folder, ({ projects, refused, limits }, key) => {
    const hasFiles = (texts?.config ?? texts?.blacklist) !== undefined;
    const wanted = limitsIn(readSettings(texts?.config ?? "").chosen.budget ?? {}, key);
    projects[key] = hasFiles ? texts : undefined;
    refused[key] = undefined;
    limits[key] = hasFiles ? withChangeTimes(wanted, asArray(limits[key]) as Limit[], Date.now()) : undefined;
  });
}

/** Turns these texts down, so that the user is not asked about them again. What was accepted before still holds. */
export function refuseTexts(home: Home, folder: string, texts: ProjectTexts): void {
  decide(home, folder, ({ refused }, key) => (refused[key] = texts));
}
