import * as vscode from "vscode";
import { counted } from "../../text/counted";
import type { ActionStatus, StopStatus } from "../../features/status/status";
import { excerpt } from "../../text/excerpt";
import type { Brake } from "../editor/brake";
import { inWindow, unstoppedActions } from "../status/headline";
import { notify } from "../editor/messages";
import { choicesFor, type Choices } from "./stop-choices";
import { withoutIcons } from "../editor/text";
import { extraChoices } from "./stop-extras";
import { besidesStops } from "../../features/status/inbox";
import { openItem } from "../inbox/commands";
import { circumstances, type InboxItem } from "../../features/status/inbox-item";

type Item = vscode.QuickPickItem & { run?: () => unknown };

function stopItem(stop: StopStatus): vscode.QuickPickItem & { stop: StopStatus } {
  return {
    stop,
    label: `$(debug-stop) ${withoutIcons(excerpt(stop.action, 60))}`,
    description: withoutIcons(
      ["STOP", !stop.budget && counted(stop.count, "time"), stop.session?.label ?? "named action"]
        .filter(Boolean)
        .join(" · "),
    ),
    detail: withoutIcons(stop.error),
  };
}

function actionItem(action: ActionStatus): vscode.QuickPickItem & { action: ActionStatus } {
  const { name, level, count, error, session } = action;
  const about = [level > 0 && `L${level}`, counted(count, "failure"), session?.label ?? "named action"];
  const description = withoutIcons(about.filter(Boolean).join(" · "));
  return { action, label: withoutIcons(excerpt(name, 60)), description, detail: withoutIcons(error) };
}

function inboxItem(brake: Brake, item: InboxItem): Item {
  return {
    label: `$(${item.icon}) ${item.title}`,
    description: circumstances(item),
    detail: withoutIcons(item.text),
    run: () => openItem(brake, item),
  };
}

async function choose(title: string, items: Item[]): Promise<void> {
  await (await vscode.window.showQuickPick(items, { title, matchOnDescription: true }))?.run?.();
}

async function allChoices(brake: Brake, stop: StopStatus): Promise<Choices> {
  return { ...(await choicesFor(brake, stop)), ...extraChoices(brake, stop) };
}

async function openStop(brake: Brake, stop: StopStatus): Promise<void> {
  const choices = Object.entries(await allChoices(brake, stop));
  await choose(
    `Stop: ${excerpt(stop.action, 60)}`,
    choices.map(([label, run]) => ({ label, run })),
  );
}

function resetAction(brake: Brake, { name, session }: ActionStatus): Promise<boolean> {
  return brake.run("reset", name, session?.key);
}

function section(label: string, items: Item[]): Item[] {
  return items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
}

/** What a click on the status bar opens. */
export async function showActions(brake: Brake): Promise<void> {
  const status = inWindow(brake.status, brake.windowInfo);
  const { stops, actions, sessions, pausedUntil } = status;
  const command = (label: string, id: string): Item => ({
    label,
    run: () => vscode.commands.executeCommand(`agentBrake.${id}`),
  });
  const paused = pausedUntil ?? sessions.some((session) => session.pausedUntil);
  const offerReset = (action: ActionStatus): Promise<void> =>
    choose(excerpt(action.name, 60), [{ label: "$(discard) Reset", run: () => resetAction(brake, action) }]);
  await choose("Agent Brake", [
    ...section(
      "stops",
      stops.map((stop) => ({ ...stopItem(stop), run: () => openStop(brake, stop) })),
    ),
    ...section(
      "inbox",
      besidesStops(status).map((item) => inboxItem(brake, item)),
    ),
    ...section(
      "failing",
      unstoppedActions(status).map((action) => ({ ...actionItem(action), run: () => offerReset(action) })),
    ),
    ...section("commands", [
      ...(actions.length > 0 || sessions.some(({ redFlags }) => redFlags.length > 0)
        ? [command("$(discard) Reset…", "reset"), command("$(clear-all) Reset All", "resetAll")]
        : []),
      paused ? command("$(debug-continue) Resume", "resume") : command("$(debug-pause) Pause", "pause"),
      command("$(dashboard) Set Budget…", "setBudget"),
      command("$(graph) Show History", "showHistory"),
      command("$(plug) Connect Agent…", "connect"),
      command("$(output) Show Log", "showLog"),
      command("$(gear) Open Settings File", "openSettings"),
    ]),
  ]);
}

/** Makes one of a stop's choices, and asks which stop if several are open. */
export async function actOnStop(brake: Brake, choice: string): Promise<void> {
  const { stops } = brake.status;
  if (stops.length === 0) notify("info", "No stop is open.");
  const stop =
    stops.length > 1
      ? (await vscode.window.showQuickPick(stops.map(stopItem), { title: "Which stop?", matchOnDescription: true }))
          ?.stop
      : stops[0];
  if (stop) await (await allChoices(brake, stop))[choice]?.();
}

export async function resetSome(brake: Brake): Promise<void> {
  const items = brake.status.actions.map(actionItem);
  if (items.length === 0) {
    notify("info", "No action is failing.");
    return;
  }
  const picker = vscode.window.createQuickPick<(typeof items)[number]>();
  const matching = { matchOnDescription: true, matchOnDetail: true };
  Object.assign(picker, {
    title: "Reset",
    placeholder: "Pick one or several",
    items,
    canSelectMany: true,
    ...matching,
  });
  const picked = await new Promise<readonly (typeof items)[number][]>((settle) => {
    picker.onDidAccept(() => {
      // With nothing ticked, Enter means the row that is highlighted. Typing highlights none, so then it means the one match.
      const typed = picker.value.trim().toLowerCase();
      const matches = items.filter((item) => `${item.label} ${item.description ?? ""}`.toLowerCase().includes(typed));
      const choices = [picker.selectedItems, picker.activeItems, matches.length === 1 ? matches : []];
      const chosen = choices.find(({ length }) => length > 0);
      if (chosen) settle(chosen);
      else picker.title = "Reset: tick the rows to reset, and press Enter";
    });
    picker.onDidHide(() => settle([]));
    picker.show();
  });
  picker.dispose();
  for (const { action } of picked) await resetAction(brake, action);
}

export function resetEverything(brake: Brake): Promise<void> {
  return brake.run("resetAll");
}
