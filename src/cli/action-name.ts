import { CommanderError } from "commander";
import { fingerprint } from "../text/fingerprint";
import { redact } from "../text/redact";
import { MAX_NAME_LENGTH } from "../system/limits";
import { nonEmpty } from "./arguments";
import { EXIT } from "./exit";
import { warn } from "./output";
import { t } from "../text/l10n";

function storedName(given: string): string {
  // Two names that differ only in an id must stay two.
  return redact(given, (word) => `[redacted ${fingerprint(word).slice(0, 4)}]`);
}

/** The name that an action is counted under. It is stored, and an agent may well name an action by its command line. */
export function actionName(value: string): string {
  if (value.length <= MAX_NAME_LENGTH) return storedName(nonEmpty(value));
  // Commander's own message would repeat the whole name.
  const message = t("the name has {count} characters, and the limit is {length}", {
    count: value.length,
    length: MAX_NAME_LENGTH,
  });
  warn(message);
  throw new CommanderError(EXIT.usage, "brake.longName", message);
}
