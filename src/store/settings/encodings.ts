import { flawText, messageOf, readWritten } from "../../system/files";
import { blacklistFile } from "./blacklist-file";
import type { Home } from "./home";
import { instructionsFile } from "./instructions-file";

/** Describes any encoding problem in the blacklist or the instructions, and its effect. */
export function encodingProblems(home: Home): string[] {
  const files = [
    [blacklistFile(home), "Until then, a rule with such characters matches nothing"],
    [instructionsFile(home), "Until then, agents get the default instructions"],
  ] as const;
  return files.flatMap(([file, outcome]) => {
    try {
      const { flaw } = readWritten(file);
      return flaw ? [`${flawText(file, flaw)}. ${outcome}`] : [];
    } catch (error) {
      return [`${file} cannot be read: ${messageOf(error)}`];
    }
  });
}
