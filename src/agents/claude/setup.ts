import { asObject } from "../../system/json";
import { readJsonObject, setJson, withoutEmpty } from "../kit/json-edit";
import type { SkillSwitch } from "../skills/contracts";
import { settingsFile } from "./folder";

export { connector } from "./connect";
export { planFeed } from "./status-line";
export { transcripts } from "./transcript";

function overrideOf(file: string, text: string, skill: string): unknown {
  return asObject(readJsonObject(file, text).skillOverrides)?.[skill];
}

export const skillSwitch: SkillSwitch = {
  files: (home) => [settingsFile(home)],
  // Another choice of the user's for that skill stays, and the hook refuses the call.
  off: (file, text, skill) =>
    overrideOf(file, text, skill) === undefined ? setJson(text, ["skillOverrides", skill], "off") : text,
  on: (file, text, skill) =>
    overrideOf(file, text, skill) === "off"
      ? withoutEmpty(file, setJson(text, ["skillOverrides", skill], undefined), "skillOverrides")
      : text,
};
