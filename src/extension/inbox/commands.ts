import * as vscode from "vscode";
import { dismiss } from "../../features/status/inbox";
import { holdsLesson, type InboxItem } from "../../features/status/inbox-item";
import { forgetRemedy } from "../../features/stops/remember";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { askAboutProject } from "../setup/project";
import { choicesFor, type Choices } from "../stops/stop-choices";
import { fixedLine } from "../../features/skills/wording";
import { UserError } from "../../system/user-error";
import { excerpt } from "../../text/excerpt";

function run(command: string, ...args: unknown[]): Thenable<unknown> {
  return vscode.commands.executeCommand(`agentBrake.${command}`, ...args);
}

/** A click that comes while VS Code redraws the view arrives without its row. */
export function itemOf(brake: Brake, row: unknown): InboxItem | undefined {
  const item = brake.status.inbox.find(({ id }) => id === (row as Partial<InboxItem> | undefined)?.id);
  if (!item) notify("info", "The inbox has changed since. Have another look.");
  return item;
}

export function dismissItem(brake: Brake, row: unknown): void {
  const item = itemOf(brake, row);
  if (item) dismiss(brake.home, brake.status, item.id);
}

export function dismissAll(brake: Brake): void {
  const left = brake.status.inbox.length - dismiss(brake.home, brake.status);
  if (left > 0) notify("info", "What is left in the inbox needs a decision. Click an item to decide.");
}

export async function blockSkillOf(brake: Brake, row: unknown): Promise<void> {
  const item = itemOf(brake, row);
  if (item?.name === undefined) return;
  await brake.longWork.run("addBlockedSkill", item.name);
  const problems = await brake.longWork.run("applyBlacklist");
  dismissItem(brake, item);
  const text = [`The skill ${excerpt(item.name, 80)} is blocked: no agent can load it.`, ...problems].join(" ");
  notify(problems.length > 0 ? "warning" : "info", text, { "Edit Blacklist": () => run("editBlacklist") });
  await run("refreshSkills");
}

/** Removes the lesson that an item is about, or rewrites it as a condition where other words would go with it. */
export async function fixLessonOf(brake: Brake, row: unknown): Promise<void> {
  const item = itemOf(brake, row);
  if (!item) return;
  const fixed = await brake.longWork.run("fixItem", item.id);
  if (fixed.length === 0) throw new UserError("That lesson cannot be changed safely. Open its file and edit it.");
  notify("info", fixed.map(fixedLine).join(" "), { Undo: () => brake.longWork.run("undoFix") });
}

async function choicesAbout(brake: Brake, item: InboxItem): Promise<Choices> {
  const { kind, name, session, file, stop, dismissible } = item;
  const open = brake.status.stops.find(({ id }) => id === stop);
  if (open) return choicesFor(brake, open);
  // A stop that has ended, or whose job the user has parked, still takes an answer.
  const waiting = stop === undefined ? undefined : await brake.run("answerable", stop);
  const { "Answer…": answer, Continue: goOn } = waiting ? await choicesFor(brake, waiting) : ({} as Choices);
  const subject = { kind: "session", key: session, stop };
  return {
    ...(answer && { "Answer…": answer }),
    ...(goOn && { Continue: goOn }),
    ...(session !== undefined && { "Show Timeline": () => run("showTimeline", { subject }) }),
    ...(kind === "dangerous-write" && name !== undefined && { "Block Skill": () => blockSkillOf(brake, item) }),
    ...(holdsLesson(item) && { "Fix Lesson": () => fixLessonOf(brake, item) }),
    ...(file !== undefined && { "Show File": () => vscode.window.showTextDocument(vscode.Uri.file(file)) }),
    ...(kind === "named-action" && name !== undefined && { Reset: () => brake.run("reset", name) }),
    ...(kind === "failed-remedy" && { "Remove Remedy": () => forgetRemedy(brake.home, item.id) }),
    ...(kind === "large-turn" && { "Set Budget…": () => run("setBudget") }),
    ...(dismissible && { Dismiss: () => dismissItem(brake, item) }),
  };
}

/** A row has no room for its whole text, so a click says it, with what can be done. */
export async function openItem(brake: Brake, row: unknown): Promise<void> {
  const item = itemOf(brake, row);
  if (!item) return;
  if (item.kind === "approval") await run("reviewWrite", { id: item.id });
  else if (item.kind === "project-settings") await askAboutProject(brake, item.file);
  else notify("warning", item.text, await choicesAbout(brake, item));
}
