import type { SkillSwitch } from "../skills/contracts";
import { configFile, tryToml } from "./config";

export { connector } from "./connect";
export { lending } from "./lending";
export { transcripts } from "./transcript";

function codexEntry(text: string, skill: string): string {
  const entry = `\n[[skills.config]] # blocked by Agent Brake\nname = ${JSON.stringify(skill)}\nenabled = false\n`;
  return text.includes("\r\n") ? entry.replaceAll("\n", "\r\n") : entry;
}

export const skillSwitch: SkillSwitch = {
  files: (home) => [configFile(home)],
  off(_, text, skill) {
    const edited = text + codexEntry(text, skill);
    // A list that the user wrote inline cannot be added to in this way, and the hook then refuses the call.
    return text.includes(codexEntry(text, skill)) || !tryToml(edited) ? text : edited;
  },
  on: (_, text, skill) => text.replace(codexEntry(text, skill), ""),
};
