import * as vscode from "vscode";
import { costAside } from "../../features/status/cost";
import { counted } from "../../text/counted";
import { claimNotification, takeMissedStops } from "../../features/stops/routing";
import type { StopStatus } from "../../features/status/status";
import { describeStop } from "../../brake/rules";
import { forgetShowings } from "../../store/presence/notices";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { choicesFor, stopMessage, type StopChoice } from "./stop-choices";
import { type Choice, choice, runCommand } from "../editor/choices";
import { t } from "../../text/l10n";

async function tellMissed(brake: Brake, missed: ReturnType<typeof takeMissedStops>): Promise<void> {
  const [latest] = missed.sort((a, b) => b.stop.at - a.stop.at);
  if (!latest) return;
  const { stop, session } = latest;
  const what = describeStop(stop) + costAside(await brake.run("tokensSpent", session, stop));
  const facts = { session: session.label, what, stops: counted(missed.length, "stop") };
  const text =
    missed.length === 1
      ? t("While you were away, an agent was stopped. {session}: {what}.", facts)
      : t("While you were away, there were {stops}. The latest: {session}: {what}.", facts);
  notify(
    "warning",
    text,
    choice(t("Show Inbox"), () => runCommand("inbox.focus")),
    choice(t("Show Log"), () => runCommand("showLog")),
  );
}

/** An error, since only that kind of notification stays on screen until it is dealt with. */
async function tellStop(brake: Brake, stop: StopStatus): Promise<void> {
  const choices = await choicesFor(brake, stop);
  // Any button closes a notification, and a look at the terminal is no answer.
  const askingAgain = ({ label, run }: StopChoice): Choice =>
    choice(label, async () => {
      await run();
      if (brake.status.stops.some(({ id }) => id === stop.id)) await tellStop(brake, stop);
    });
  notify("error", stopMessage(stop), ...choices.map((one) => (one.id === "showTerminal" ? askingAgain(one) : one)));
}

/** Tells the user of each stop, of those that they missed, and of mistakes in the settings file, once. */
export function startNotifying(brake: Brake, sound: (stop: StopStatus) => Promise<void>): vscode.Disposable {
  let open: string[] = [];
  let problems = "";
  return brake.onUpdate(({ stops }) => {
    const { home } = brake;
    const [first] = home.problems;
    if (first && JSON.stringify(home.problems) !== problems && brake.windowInfo.focused) {
      const text = t("Agent Brake's config.json, line {line}: {problem}.", {
        line: first.line,
        problem: first.message,
      });
      notify(
        "warning",
        text,
        choice(t("Open Settings File"), () => runCommand("openSettings")),
      );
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
