import { SETTINGS, type Config } from "./config";

// Which way a setting tightens the brake. For one that is not named here nobody can say, so it needs acceptance.

type Name = keyof typeof SETTINGS;

const LOWER_IS_STRICTER: readonly string[] = [
  ...(["limit", "cycle", "exhausted", "grinding", "authLimit", "credentialsLimit", "idleLimit"] satisfies Name[]),
  ...(["freshStartLimit", "failuresInARow", "sendBackLimit", "stalledMinutes", "stalledFailures"] satisfies Name[]),
  ...(["pollLimit", "guiLimit", "maxElements", "firstHint", "advisoryFailures", "advisoryCooldown"] satisfies Name[]),
  ...(["nothingNewLimit", "waitingMinutes", "idleTurnsLimit", "subagentDepth", "nestedSubagents"] satisfies Name[]),
];
const HIGHER_IS_STRICTER: readonly string[] = [
  ...(["exhaustedWindow", "pollSeconds", "guiFlagMinutes", "advisoryWindow", "forgetAfterCalls"] satisfies Name[]),
  ...(["maxEvents", "lessonNotices"] satisfies Name[]),
];
/** The strictest comes last. */
const CHOICES: Partial<Record<string, readonly unknown[]>> = {
  preset: ["advisory", "balanced", "strict"] satisfies Config["preset"][],
  gateLessons: SETTINGS.gateLessons.enum,
  gateScan: SETTINGS.gateScan.enum,
  gateBlockedSkills: SETTINGS.gateBlockedSkills.enum,
};

export type Direction = "loosens" | "changes" | "tightens";

function strictness(name: string, value: unknown): number {
  if (LOWER_IS_STRICTER.includes(name)) return -Number(value);
  if (HIGHER_IS_STRICTER.includes(name)) return Number(value);
  return CHOICES[name]?.indexOf(value) ?? 0;
}

export function directionOf(name: string, from: unknown, to: unknown): Direction {
  const gain = strictness(name, to) - strictness(name, from);
  if (gain === 0) return "changes";
  return gain > 0 ? "tightens" : "loosens";
}
