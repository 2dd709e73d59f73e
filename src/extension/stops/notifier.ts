import * as vscode from "vscode";
import { costAside } from "../../features/status/cost";
import { counted } from "../../text/counted";
import { claimNotification, takeMissedStops } from "../../features/stops/routing";
import type { StopStatus } from "../../features/status/status";
import { describeStop } from "../../brake/rules";
import { forgetShowings } from "../../store/presence/notices";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { choicesFor, stopMessage } from "./stop-choices";

async function tellMissed(brake: Brake, missed: ReturnType<typeof takeMissedStops>): Promise<void> {
  const [latest] = missed.sort((a, b) => b.stop.at - a.stop.at);
  if (!latest) return;
  const count =
    missed.length === 1 ? "an agent was stopped." : `there were ${counted(missed.length, "stop")}. The latest:`;
  const { stop, session } = latest;
  const cost = costAside(await brake.run("tokensSpent", session, stop));
  notify("warning", `While you were away, ${count} ${session.label}: ${describeStop(stop)}${cost}.`, {
    "Show Inbox": () => vscode.commands.executeCommand("agentBrake.inbox.focus"),
    "Show Log": () => vscode.commands.executeCommand("agentBrake.showLog"),
  });
}

/** An error, since only that kind of notification stays on screen until it is dealt with. */
async function tellStop(brake: Brake, stop: StopStatus): Promise<void> {
  const choices = await choicesFor(brake, stop);
  const show = choices["Show Terminal"];
  // Any button closes a notification, and a look at the terminal is no answer.
  const showAndAskAgain = async (): Promise<void> => {
    await show?.();
    if (brake.status.stops.some(({ id }) => id === stop.id)) await tellStop(brake, stop);
  };
  notify("error", stopMessage(stop), { ...choices, ...(show && { "Show Terminal": showAndAskAgain }) });
}

/** Tells the user of each stop, of those that they missed, and of mistakes in the settings file, once. */
export function startNotifying(brake: Brake, sound: (stop: StopStatus) => Promise<void>): vscode.Disposable {
  let open: string[] = [];
  let problems = "";
  return brake.onUpdate(({ stops }) => {
    const { home } = brake;
    const [first] = home.problems;
    if (first && JSON.stringify(home.problems) !== problems && brake.windowInfo.focused) {
      notify("warning", `Agent Brake's config.json, line ${first.line}: ${first.message}.`, {
        "Open Settings File": () => vscode.commands.executeCommand("agentBrake.openSettings"),
      });
    }
    problems = JSON.stringify(home.problems);
    // A state directory that cannot be used shows as Brake: Error.
    if (!brake.isWatcher) return;
    for (const id of open) if (!stops.some((stop) => stop.id === id)) forgetShowings(home, id);
    open = stops.map(({ id }) => id);
    for (const stop of stops)
      if (claimNotification(home, stop, brake.windowId))
        void attempt(() => Promise.all([tellStop(brake, stop), sound(stop)]));
    const missed = home.config.enabled ? takeMissedStops(home) : [];
    void attempt(() => tellMissed(brake, missed));
  });
}
