import { limitsIn } from "../../brake/budget/limits";
import { POLICY_SETTINGS } from "../../brake/policy";
import { hasBudget, presetOf } from "../../brake/presets";
import { readSettings, SETTINGS, type Config, type LoadedConfig } from "./config";
import { t } from "../../text/l10n";

// What a project's config.json may change. A setting that is not named here is the user's alone.

/** The settings that a project may change. `namedLimit` is left out, since named actions belong to no project. */
const OPEN_TO_PROJECTS = new Set([
  ...Object.keys(POLICY_SETTINGS).filter((name) => name !== "namedLimit"),
  ...["version", "budget", "gateLessons", "gateScan", "gateBlockedSkills", "lessonNotices", "holdMinutes"],
]);

/** Why a project may not have this value, if it may not. */
function objection(name: string, wanted: Config, user: Config): string | undefined {
  if (!OPEN_TO_PROJECTS.has(name)) return t("it is for your own config.json");
  if (name === "gateScan" || name === "gateBlockedSkills") {
    const modes = SETTINGS[name].enum;
    return modes.indexOf(wanted[name]) < modes.indexOf(user[name])
      ? t("a project can only make it stricter")
      : undefined;
  }
  const reliesOnStops = hasBudget(user) || user.gateScan === "enforce";
  if (name === "preset" && reliesOnStops && !presetOf(wanted).mayStop)
    return t("it would switch off your budget or your safety scan");
  return undefined;
}

export interface ProjectConfig extends LoadedConfig {
  /** A sentence for each setting in the project's file that a project may not have. */
  ignored: string[];
}

export function withProjectConfig(user: Config, text: string, folder: string): ProjectConfig {
  const { chosen, problems } = readSettings(text);
  const wanted = { ...user, ...chosen };
  const allowed = Object.entries(chosen).filter(([name]) => !objection(name, wanted, user));
  const config: Config = {
    ...user,
    ...Object.fromEntries(allowed),
    budget: user.budget,
    limits: [...user.limits, ...limitsIn(chosen.budget ?? {}, folder)],
    ignore: [...new Set([...user.ignore, ...wanted.ignore])],
  };
  const ignored = Object.keys(chosen).flatMap((name) => {
    const why = objection(name, wanted, user);
    return why ? t('"{name}" is ignored: {why}.', { name, why }) : [];
  });
  return { config, problems, ignored };
}
