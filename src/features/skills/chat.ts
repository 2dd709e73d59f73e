import { findAgent } from "../../agents";
import { isLoadedBy } from "../../agents/learning/places";
import { storedItems } from "../../store/presence/inbox";
import type { Home } from "../../store/settings/home";
import { UserError } from "../../system/user-error";
import { quotesAsCode } from "../../text/quotes-as-code";
import { checkClaims } from "../lint/check-claims";
import { storedItem, type InboxItem } from "../status/inbox-item";
import { fixLessons, targetsOf, undoFix } from "./fix-lessons";
import { fixedLine } from "./wording";
import { t } from "../../text/l10n";
import { withCommas } from "../../text/punctuation";

// The part of `/brake` in an agent's chat that is about its notes.

function refutedNotes(home: Home, agent: string): InboxItem[] {
  const reader = findAgent(agent);
  checkClaims(home, []);
  return storedItems(home)
    .filter(({ kind, file = "" }) => kind === "refuted-lesson" && reader && isLoadedBy(reader, file, undefined, home))
    .map((item) => storedItem(home, item));
}

/** What the status adds. Empty when no note is wrong. */
export function notesText(home: Home, agent: string): string {
  const lines = refutedNotes(home, agent).map(({ id, text }) => quotesAsCode(`(${id}) ${text}`));
  const way = t("`/brake fix` removes or rewrites these notes, and `/brake fix ID` only one.");
  return lines.length > 0 ? [...lines, way].join("\n") : "";
}

function fix(home: Home, agent: string, id: string): string {
  const ids = refutedNotes(home, agent).flatMap((item) => (id === "" || item.id === id ? item.id : []));
  if (ids.length === 0)
    return id === "" ? t("No note has proved wrong.") : t("No note here has that id. `/brake` lists them.");
  const fixed = fixLessons(home, targetsOf(home, ids));
  if (fixed.length === 0) return t("That note cannot be changed safely. Edit its file yourself.");
  return [...fixed.map((one) => quotesAsCode(fixedLine(one))), t("`/brake undo` takes that back.")].join("\n");
}

/** The reply to `/brake fix` and `/brake undo`. Undefined for any other words. */
export function runNoteCommand(home: Home, agent: string, words: string): string | undefined {
  const [verb = "", id = ""] = words.trim().toLowerCase().split(/\s+/);
  try {
    if (verb === "undo") return t("The last fix is undone in {files}.", { files: withCommas(undoFix(home)) });
    return verb === "fix" ? fix(home, agent, id) : undefined;
  } catch (error) {
    if (error instanceof UserError) return t("Nothing was changed: {cause}.", { cause: error.message });
    throw error;
  }
}
