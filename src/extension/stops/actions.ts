import { shownFacts } from "../../brake/rules";
import * as vscode from "vscode";
import { counted } from "../../text/counted";
import type { ActionStatus, StopStatus } from "../../features/status/status";
import { excerpt } from "../../text/excerpt";
import type { Brake } from "../editor/brake";
import { inWindow, unstoppedActions } from "../status/headline";
import { notify } from "../editor/messages";
import { choicesFor, type StopChoice } from "./stop-choices";
import { withoutIcons } from "../editor/text";
import { extraChoices } from "./stop-extras";
import { besidesStops } from "../../features/status/inbox";
import { openItem } from "../inbox/commands";
import { circumstances, type InboxItem } from "../../features/status/inbox-item";
import { type Choice, choice, runCommand, section, choose } from "../editor/choices";
import type { ChoiceId } from "../timeline/messages";
import { t } from "../../text/l10n";

function stopItem(stop: StopStatus): vscode.QuickPickItem & { stop: StopStatus } {
  return {
    stop,
    label: `$(debug-stop) ${withoutIcons(excerpt(shownFacts(stop).action, 60))}`,
    description: withoutIcons(
      ["STOP", !stop.budget && counted(stop.count, "time"), stop.session?.label ?? t("named action")]
        .filter(Boolean)
        .join(" · "),
    ),
    detail: withoutIcons(shownFacts(stop).error),
  };
}

function actionItem(action: ActionStatus): vscode.QuickPickItem & { action: ActionStatus } {
  const { name, level, count, error, session } = action;
  const about = [level > 0 && `L${level}`, counted(count, "failure"), session?.label ?? t("named action")];
  const description = withoutIcons(about.filter(Boolean).join(" · "));
  return { action, label: withoutIcons(excerpt(name, 60)), description, detail: withoutIcons(error) };
}

function inboxItem(brake: Brake, item: InboxItem): Choice {
  return {
    label: `$(${item.icon}) ${item.title}`,
    description: circumstances(item),
    detail: withoutIcons(item.text),
    run: () => openItem(brake, item),
  };
}

async function allChoices(brake: Brake, stop: StopStatus): Promise<StopChoice[]> {
  return [...(await choicesFor(brake, stop)), ...extraChoices(brake, stop)];
}

async function openStop(brake: Brake, stop: StopStatus): Promise<void> {
  await choose(await allChoices(brake, stop), {
    title: t("Stop: {action}", { action: excerpt(shownFacts(stop).action, 60) }),
  });
}

function resetAction(brake: Brake, { name, session }: ActionStatus): Promise<boolean> {
  return brake.run("reset", name, session?.key);
}

/** What a click on the status bar opens. */
export async function showActions(brake: Brake): Promise<void> {
  const status = inWindow(brake.status, brake.windowInfo);
  const { stops, actions, sessions, pausedUntil } = status;
  const command = (icon: string, label: string, id: string): Choice =>
    choice(`$(${icon}) ${label}`, () => runCommand(id));
  const paused = pausedUntil ?? sessions.some((session) => session.pausedUntil);
  const offerReset = (action: ActionStatus): Promise<void> =>
    choose([choice(`$(discard) ${t("Reset")}`, () => resetAction(brake, action))], { title: excerpt(action.name, 60) });
  const rows = [
    ...section(
      t("stops"),
      stops.map((stop) => ({ ...stopItem(stop), run: () => openStop(brake, stop) })),
    ),
    ...section(
      t("inbox"),
      besidesStops(status).map((item) => inboxItem(brake, item)),
    ),
    ...section(
      t("failing"),
      unstoppedActions(status).map((action) => ({ ...actionItem(action), run: () => offerReset(action) })),
    ),
    ...section(t("commands"), [
      ...(actions.length > 0 || sessions.some(({ redFlags }) => redFlags.length > 0)
        ? [command("discard", t("Reset…"), "reset"), command("clear-all", t("Reset All"), "resetAll")]
        : []),
      paused ? command("debug-continue", t("Resume"), "resume") : command("debug-pause", t("Pause"), "pause"),
      command("dashboard", t("Set Budget…"), "setBudget"),
      command("graph", t("Show History"), "showHistory"),
      command("plug", t("Connect Agent…"), "connect"),
      command("output", t("Show Log"), "showLog"),
      command("gear", t("Open Settings File"), "openSettings"),
    ]),
  ];
  await choose(rows, { title: "Agent Brake", matchOnDescription: true });
}

/** Makes one of a stop's choices, and asks which stop if several are open. */
export async function actOnStop(brake: Brake, chosen: ChoiceId): Promise<void> {
  const { stops } = brake.status;
  if (stops.length === 0) notify("info", t("No stop is open."));
  const stop =
    stops.length > 1
      ? (await vscode.window.showQuickPick(stops.map(stopItem), { title: t("Which stop?"), matchOnDescription: true }))
          ?.stop
      : stops[0];
  if (stop) await (await allChoices(brake, stop)).find(({ id }) => id === chosen)?.run();
}

export async function resetSome(brake: Brake): Promise<void> {
  const items = brake.status.actions.map(actionItem);
  if (items.length === 0) {
    notify("info", t("No action is failing."));
    return;
  }
  const picker = vscode.window.createQuickPick<(typeof items)[number]>();
  Object.assign(picker, {
    title: t("Reset"),
    placeholder: t("Pick one or several"),
    items,
    canSelectMany: true,
    matchOnDescription: true,
    matchOnDetail: true,
  });
  const picked = await new Promise<readonly (typeof items)[number][]>((settle) => {
    picker.onDidAccept(() => {
      // With nothing ticked, Enter means the row that is highlighted. Typing highlights none, so then it means the one match.
      const typed = picker.value.trim().toLowerCase();
      const matches = items.filter((item) => `${item.label} ${item.description ?? ""}`.toLowerCase().includes(typed));
      const choices = [picker.selectedItems, picker.activeItems, matches.length === 1 ? matches : []];
      const chosen = choices.find(({ length }) => length > 0);
      if (chosen) settle(chosen);
      else picker.title = t("Reset: tick the rows to reset, and press Enter");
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
