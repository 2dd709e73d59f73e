import * as vscode from "vscode";
import { dismiss } from "../../features/status/inbox";
import { holdsLesson, type InboxItem } from "../../features/status/inbox-item";
import { forgetRemedy } from "../../features/stops/remember";
import type { Brake } from "../editor/brake";
import { notify, type Button } from "../editor/messages";
import { askAboutProject } from "../setup/project";
import { choicesFor } from "../stops/stop-choices";
import { fixedLine } from "../../features/skills/wording";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";
import { t } from "../../text/l10n";
import { sentences } from "../../text/punctuation";
import { choice, runCommand } from "../editor/choices";

/** A click that comes while VS Code redraws the view arrives without its row. */
function itemOf(brake: Brake, row: unknown): InboxItem | undefined {
  const item = brake.status.inbox.find(({ id }) => id === (row as Partial<InboxItem> | undefined)?.id);
  if (!item) notify("info", t("The inbox has changed since. Have another look."));
  return item;
}

export function dismissItem(brake: Brake, row: unknown): void {
  const item = itemOf(brake, row);
  if (item) dismiss(brake.home, brake.status, item.id);
}

export function dismissAll(brake: Brake): void {
  const left = brake.status.inbox.length - dismiss(brake.home, brake.status);
  if (left > 0) notify("info", t("What is left in the inbox needs a decision. Click an item to decide."));
}

export async function blockSkillOf(brake: Brake, row: unknown): Promise<void> {
  const item = itemOf(brake, row);
  if (item?.name === undefined) return;
  await brake.longWork.run("addBlockedSkill", item.name);
  const problems = await brake.longWork.run("applyBlacklist");
  dismissItem(brake, item);
  const text = sentences(
    t("The skill {name} is blocked: no agent can load it.", { name: excerpt(item.name, 80) }),
    ...problems,
  );
  notify(
    problems.length > 0 ? "warning" : "info",
    text,
    choice(t("Edit Blacklist"), () => runCommand("editBlacklist")),
  );
  await runCommand("refreshSkills");
}

/** Removes the lesson that an item is about, or rewrites it as a condition where other words would go with it. */
export async function fixLessonOf(brake: Brake, row: unknown): Promise<void> {
  const item = itemOf(brake, row);
  if (!item) return;
  const fixed = await brake.longWork.run("fixItem", item.id);
  if (fixed.length === 0) throw new UserError(t("That lesson cannot be changed safely. Open its file and edit it."));
  notify(
    "info",
    sentences(...fixed.map(fixedLine)),
    choice(t("Undo"), () => brake.longWork.run("undoFix")),
  );
}

async function choicesAbout(brake: Brake, item: InboxItem): Promise<Button[]> {
  const { kind, name, session, file, stop, dismissible } = item;
  const open = brake.status.stops.find(({ id }) => id === stop);
  if (open) return choicesFor(brake, open);
  // A stop that has ended, or whose job the user has parked, still takes an answer.
  const waiting = stop === undefined ? undefined : await brake.run("answerable", stop);
  const decisions = waiting ? await choicesFor(brake, waiting) : [];
  const subject = { kind: "session", key: session, stop };
  return [
    ...decisions.filter(({ id }) => id === "answer" || id === "continue"),
    session !== undefined && choice(t("Show Timeline"), () => runCommand("showTimeline", { subject })),
    kind === "dangerous-write" && name !== undefined && choice(t("Block Skill"), () => blockSkillOf(brake, item)),
    holdsLesson(item) && choice(t("Fix Lesson"), () => fixLessonOf(brake, item)),
    file !== undefined && choice(t("Show File"), () => vscode.window.showTextDocument(vscode.Uri.file(file))),
    kind === "named-action" && name !== undefined && choice(t("Reset"), () => brake.run("reset", name)),
    kind === "failed-remedy" && choice(t("Remove Remedy"), () => forgetRemedy(brake.home, item.id)),
    kind === "large-turn" && choice(t("Set Budget…"), () => runCommand("setBudget")),
    dismissible && choice(t("Dismiss"), () => dismissItem(brake, item)),
  ];
}

/** A row has no room for its whole text, so a click says it, with what can be done. */
export async function openItem(brake: Brake, row: unknown): Promise<void> {
  const item = itemOf(brake, row);
  if (!item) return;
  if (item.kind === "approval") await runCommand("reviewWrite", { id: item.id });
  else if (item.kind === "project-settings") await askAboutProject(brake, item.file);
  else notify("warning", item.text, ...(await choicesAbout(brake, item)));
}
