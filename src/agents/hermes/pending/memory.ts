import { asString, type JsonObject } from "../../../system/json";
import { UserError } from "../../../system/user-error";
import { readUserFile } from "../../kit/user-files";
import type { Proposal, Staged } from "../../learning/approvals";
import { configOf } from "../config";
import { entriesOf, hasDrifted, joinEntries, lengthOf, memoryFile, memoryLimit, type Target } from "../memory";
import { operationsOf } from "./staged";
import { t } from "../../../text/l10n";

export function targetOf({ target = "memory" }: JsonObject): Target {
  if (target === "memory" || target === "user") return target;
  throw new UserError(t("its target {value} is not one that we know", { value: JSON.stringify(target) }));
}

/** The entry that Hermes pinned when it staged this, or else the one that is `old_text`, or the only one to hold it. */
function matchOf(entries: string[], operation: JsonObject): string {
  const text = asString(operation.old_text)?.trim();
  if (!text) throw new UserError(t("it does not say which entry it means"));
  const pinned = asString(operation.matched_entry)?.trim();
  if (entries.includes(pinned ?? text)) return pinned ?? text;
  const [match, ...others] = pinned === undefined ? entries.filter((entry) => entry.includes(text)) : [];
  if (match === undefined) throw new UserError(t("the entry that it means has changed, or is gone"));
  if (others.length > 0) throw new UserError(t("several entries now match it"));
  return match;
}

function applyTo(entries: string[], operation: JsonObject): string[] {
  const { action } = operation;
  if (action !== "add" && action !== "replace" && action !== "remove") {
    throw new UserError(t("its action {value} is not one that we know", { value: JSON.stringify(action ?? null) }));
  }
  const match = action === "add" ? undefined : matchOf(entries, operation);
  if (action === "remove") return entries.filter((entry) => entry !== match);
  const content = (asString(operation.content) ?? asString(operation.new_text))?.trim();
  if (!content) throw new UserError(t("it has no text"));
  return match === undefined
    ? [...new Set([...entries, content])]
    : entries.map((entry) => (entry === match ? content : entry));
}

/** Throws with the reason why it cannot be applied. */
export function proposeMemory({ owner: hermes }: Staged, payload: JsonObject): Proposal {
  const target = targetOf(payload);
  const file = memoryFile(hermes, target);
  const before = readUserFile(file);
  const limit = memoryLimit(configOf(hermes), target);
  const operations = operationsOf(payload);
  if (operations.length === 0) throw new UserError(t("it has no operations"));
  if (payload.action !== "add" && hasDrifted(before ?? "", limit))
    throw new UserError(t("{file} has been edited into a form that Hermes would not rewrite", { file }));
  let entries = entriesOf(before);
  let isBlind = false;
  for (const operation of operations) {
    // Found by a piece of its text, an entry may have grown since, and all of it would go.
    const isWhole = operation.action === "add" || operation.matched_entry !== undefined;
    isBlind ||= !isWhole && !entries.includes(asString(operation.old_text)?.trim() ?? "");
    entries = applyTo(entries, operation);
  }
  return { file, before, after: joinEntries(entries), isBlind };
}

/** Apart from the proposal, so that one which is too long can still be shown, and shortened. */
export function checkMemory({ owner: hermes }: Staged, payload: JsonObject, { before = "", after }: Proposal): void {
  const limit = memoryLimit(configOf(hermes), targetOf(payload));
  const onlyRemoves = payload.action === "remove" && lengthOf(after) < lengthOf(before);
  if (lengthOf(after) > limit && !onlyRemoves)
    throw new UserError(
      t("the memory would have {length} characters, and its limit is {limit}", { length: lengthOf(after), limit }),
    );
}
