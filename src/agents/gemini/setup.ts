import { join } from "node:path";
import type { Home } from "../../store/settings/home";
import { asArray, asObject, type JsonObject } from "../../system/json";
import { readJsonObject, setJson, withoutEmpty } from "../kit/json-edit";
import { remembering, type Write } from "../learning/writes";
import type { Lending } from "../lending";
import type { SkillSwitch } from "../skills/contracts";
import { settingsFile } from "./connect";
import { geminiFolder } from "./folder";

export { connector } from "./connect";
export { transcripts } from "./transcript";

/**
 * It takes a further settings file only from a folder of root's, so it is connected for the run. In GitHub Actions it
 * gives a hook few variables besides its own.
 */
export const lending: Lending = { keptPrefix: "GEMINI_CLI_" };

export function ownWrites(tool: string, args: JsonObject, home: Home): Write[] | undefined {
  return tool === "save_memory" ? [remembering(join(geminiFolder(home), "GEMINI.md"), args.fact)] : undefined;
}

function disabledIn(file: string, text: string): unknown[] {
  return asArray(asObject(readJsonObject(file, text).skills)?.disabled);
}

export const skillSwitch: SkillSwitch = {
  files: (home) => [settingsFile(home)],
  off: (file, text, skill) =>
    disabledIn(file, text).includes(skill) ? text : setJson(text, ["skills", "disabled", -1], skill),
  on(file, text, skill) {
    if (!disabledIn(file, text).includes(skill)) return text;
    const rest = disabledIn(file, text).filter((other) => other !== skill);
    return withoutEmpty(file, setJson(text, ["skills", "disabled"], rest.length > 0 ? rest : undefined), "skills");
  },
};
