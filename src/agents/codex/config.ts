import { join } from "node:path";
import { parse, TomlError } from "smol-toml";
import type { Home } from "../../store/settings/home";
import type { JsonObject } from "../../system/json";
import { UserError } from "../../system/user-error";
import { codexFolder } from "./folder";
import { t } from "../../text/l10n";
import { readUserFile } from "../kit/user-files";

export function configFile(home: Home): string {
  return join(codexFolder(home), "config.toml");
}

/** Throws with the line at which the file cannot be read, as Codex cannot either. */
export function readToml(file: string, text = ""): JsonObject {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UserError(
      t("{file}:{line}: {value}; it was left as it is", {
        file,
        line: error.line,
        value: error.message.split("\n")[0] ?? "",
      }),
    );
  }
}

/** Undefined for text that is not TOML. */
export function tryToml(text: string): JsonObject | undefined {
  try {
    return readToml("", text);
  } catch {
    return undefined;
  }
}

export function userConfig(home: Home): JsonObject {
  return readToml(configFile(home), readUserFile(configFile(home)));
}
