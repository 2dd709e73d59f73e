import { flawText, messageOf, readWritten } from "../../system/files";
import { blacklistFile } from "./blacklist-file";
import type { Home } from "./home";
import { instructionsFile } from "./instructions-file";
import { t } from "../../text/l10n";

/** Describes any encoding problem in the blacklist or the instructions, and its effect. */
export function encodingProblems(home: Home): string[] {
  const files = [
    [blacklistFile(home), t("Until then, a rule with such characters matches nothing")],
    [instructionsFile(home), t("Until then, agents get the default instructions")],
  ] as const;
  return files.flatMap(([file, outcome]) => {
    try {
      const { flaw } = readWritten(file);
      return flaw ? [t("{flaw}. {outcome}", { flaw: flawText(file, flaw), outcome })] : [];
    } catch (error) {
      return [t("{file} cannot be read: {cause}", { file, cause: messageOf(error) })];
    }
  });
}
