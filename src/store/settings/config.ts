import { parseTree } from "jsonc-parser";
import { BUDGET_SETTINGS, limitsIn, type Limit } from "../../brake/budget/limits";
import { PRICE_SETTINGS } from "../../brake/budget/prices";
import { POLICY_SETTINGS } from "../../brake/policy";
import { defaultsOf, type Setting, type Values } from "../../brake/settings";
import { lineAt, parseObject, type Problem } from "../../system/jsonc";
import { FORMAT } from "../version";
import { ALERT_SETTINGS } from "./alerts";
import { merged, validValues } from "./check-value";
import { t } from "../../text/l10n";

/** With `warn`, the call goes through and is flagged. */
const GATE_MODES = ["off", "warn", "enforce"] as const;

export const SETTINGS = {
  version: { type: "integer", default: FORMAT, minimum: 1, maximum: FORMAT, description: "The format of this file." },
  enabled: {
    type: "boolean",
    default: true,
    description: "When false, nothing is counted, hinted, stopped or refused.",
  },
  ...POLICY_SETTINGS,
  ...BUDGET_SETTINGS,
  ...PRICE_SETTINGS,
  gateLessons: {
    type: "string",
    enum: [...GATE_MODES, "refuse"],
    default: "enforce",
    description:
      "A bad lesson in what an agent is about to save. enforce sends it back once, and refuse every time. Your own rules always refuse.",
  },
  gateBlockedSkills: {
    type: "string",
    enum: GATE_MODES,
    default: "enforce",
    description: "A skill that blacklist.yaml blocks. enforce keeps it from being loaded.",
  },
  gateScan: {
    type: "string",
    enum: GATE_MODES,
    default: "warn",
    description: "The safety scan of what an agent is about to save. enforce stops a dangerous write and asks you.",
  },
  lessonNotices: {
    type: "boolean",
    default: true,
    description: "Whether a suspected bad lesson is shown as a notice. Those that we are sure of are always warnings.",
  },
  holdMinutes: {
    type: "number",
    default: 60,
    minimum: 0,
    maximum: 1380,
    description: "How long a stopped agent waits for your answer before its turn is ended.",
  },
  ...ALERT_SETTINGS,
  onStop: {
    type: "array",
    default: [],
    description:
      "A program and its arguments, run without a shell for each stop and each dangerous write. It gets the details as JSON on stdin, and has 10 seconds.",
  },
  pauseMinutes: { type: "number", default: 60, minimum: 1, maximum: 10080, description: "How long a pause lasts." },
  goneMinutes: {
    type: "number",
    default: 120,
    minimum: 0.01,
    maximum: 10080,
    description: "A session that has been silent this long, and is not being held, counts as gone: its stop expires.",
  },
  namedFadeHours: {
    type: "number",
    default: 24,
    minimum: 0.01,
    maximum: 8760,
    description: "A named count untouched this long is kept, but no longer colours the status bar.",
  },
  keepDays: {
    type: "number",
    default: 30,
    minimum: 1,
    maximum: 3650,
    description: "How long a session's history is kept. Open stops, waiting answers and named counts always are.",
  },
  keepMegabytes: {
    type: "number",
    default: 100,
    minimum: 1,
    maximum: 2000,
    description: "How much history is kept. Past this, the oldest sessions go first.",
  },
  hermesHome: {
    type: "string",
    default: "",
    description: "The Hermes home, as recorded by `brake connect hermes`. Empty means HERMES_HOME, or Hermes' default.",
  },
} as const satisfies Record<string, Setting>;

export type Config = Values<typeof SETTINGS> & {
  /** Every limit in force: those of `budget`, which is the user's own, and then those of projects. */
  readonly limits: readonly Limit[];
};

export const DEFAULT_CONFIG: Config = { ...defaultsOf(SETTINGS), limits: [] };

export interface LoadedConfig {
  config: Config;
  /** What was wrong in the file. */
  problems: (Problem & { setting?: string })[];
}

/** The settings that a file gives, without defaults, and the problems with the others. */
export type ReadSettings = Pick<LoadedConfig, "problems"> & { chosen: Partial<Config> };

/** What holds while a whole file cannot be read. */
export function withUnreadable({ line, message }: Problem, lastGood: Partial<Config>): ReadSettings {
  const kept =
    limitsIn(lastGood.budget ?? {}).length > 0
      ? t("the last good settings hold, with their budget")
      : t("the last good settings hold");
  const fate = Object.keys(lastGood).length > 0 ? kept : t("the defaults are in force");
  return { chosen: lastGood, problems: [{ line, message: t("{mistake}; {fate}", { mistake: message, fate }) }] };
}

/** A limit may be set in the very edit that breaks the file, and then has no last good value to fall back on. */
function withLegibleLimits(text: string, lastGood: Partial<Config>): Partial<Config> {
  const root = parseTree(text);
  const { budget } = validValues({ properties: SETTINGS }, root?.type === "object" ? root : undefined, () => undefined);
  return budget ? merged({ budget }, lastGood) : lastGood;
}

/** Whatever is wrong in the text keeps its value in `lastGood`. */
export function readSettings(text: string, lastGood: Partial<Config> = {}): ReadSettings {
  const { root, problem } = parseObject(text);
  if (problem) return withUnreadable(problem, withLegibleLimits(text, lastGood));
  if (!root && Object.keys(lastGood).length > 0)
    return withUnreadable(
      { line: 1, message: t("this file is empty (for the defaults, write {braces} in it)", { braces: "{}" }) },
      lastGood,
    );
  const problems: LoadedConfig["problems"] = [];
  const complain = (offset: number, message: string, [setting]: string[]): void => {
    problems.push({ line: lineAt(text, offset), message, setting });
  };
  return { chosen: validValues({ properties: SETTINGS }, root, complain, lastGood), problems };
}

export function withDefaults(chosen: Partial<Config>): Config {
  // An `authLimit` of the user's own holds for stored credentials too.
  const implied = typeof chosen.authLimit === "number" && { credentialsLimit: chosen.authLimit };
  return { ...DEFAULT_CONFIG, ...implied, ...chosen, limits: limitsIn(chosen.budget ?? {}) };
}

export function parseConfig(text: string): LoadedConfig {
  const { chosen, problems } = readSettings(text);
  return { config: withDefaults(chosen), problems };
}
