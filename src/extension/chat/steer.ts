import type * as vscode from "vscode";
import { setups } from "../../agents";
import type { ClosedStop } from "../../brake/entry";
import type { SessionStatus } from "../../features/status/status";
import { readAnswer } from "../../store/sessions/answers";
import { SessionLog, waitingSessions } from "../../store/sessions/session-log";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { cancelChat, sendToChat } from "./aim";
import { chatOf } from "./workspace";
import { t } from "../../text/l10n";

// No hook can end a turn of VS Code's chat, or begin one. The window that has the chat does both, wherever the user
// made their decision.

/** A held hook takes its answer at once, so one that has not done so by now was ended with its turn. */
const UNTAKEN_MS = 3000;

export class ChatSteering implements vscode.Disposable {
  /** What was decided before this window opened is left for the user's next message. */
  private readonly openedAt = Date.now();
  /** The stops and answers that have been acted on. */
  private readonly done = new Set<string>();
  /** By stop, the response whose call was the first to be refused. */
  private readonly firstRefused = new Map<string, string | undefined>();
  /** Each action moves the focus, so they must not overlap. */
  private queue = Promise.resolve();
  private readonly subscription: vscode.Disposable;

  constructor(private readonly brake: Brake) {
    this.subscription = brake.onUpdate(({ sessions }) => {
      const waiting = sessions.length > 0 && brake.isWatcher ? waitingSessions(brake.home) : [];
      for (const session of sessions) if (waiting.includes(session.key)) this.steer(session);
    });
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private steer(status: SessionStatus): void {
    const chat = chatOf(this.brake, status);
    if (!chat) return;
    const log = new SessionLog(this.brake.home, status.key);
    const { stop, stoppedByUser, undelivered, phase, heardAt } = log.session;
    const ignored = stop?.turnEnded && this.goesOnCalling(status, stop.id) ? stop : undefined;
    const ending = stoppedByUser ?? ignored;
    if (ending && phase === "working" && heardAt > this.openedAt) this.once(ending.id, () => this.cancel(chat, log));
    const late = undelivered.findLast((answered) => this.isLate(answered, log));
    if (late) this.once(late.entry, () => this.deliver(chat, late));
  }

  /** VS Code forgets the work of a cancelled turn, so a model that is refused gets one chance to end it itself. */
  private goesOnCalling(status: SessionStatus, stop: string): boolean {
    const response = setups("editorChat").get(status.agent)?.latestCalling(status);
    if (!this.firstRefused.has(stop)) this.firstRefused.set(stop, response);
    return response !== undefined && response !== this.firstRefused.get(stop);
  }

  private isLate({ at, closedAt }: ClosedStop, log: SessionLog): boolean {
    if (closedAt < this.openedAt) return false;
    const wasHeld = log.lastBeat() > at + UNTAKEN_MS;
    return log.session.phase === "idle" || (wasHeld && Date.now() - closedAt > UNTAKEN_MS);
  }

  private once(id: string, action: () => Promise<void>): void {
    if (this.done.has(id)) return;
    this.done.add(id);
    this.queue = this.queue.then(() => attempt(action));
  }

  private async cancel(chat: string, log: SessionLog): Promise<void> {
    // A cancelled turn runs no hook at its end.
    if (await cancelChat(chat)) log.append([{ type: "turn-end" }]);
    else notify("warning", t("The agent's calls are refused. To end its turn, press the stop button in its chat."));
  }

  /** The answer stays where it is, so that the hook of this prompt adds what it is an answer to. */
  private async deliver(chat: string, { entry }: ClosedStop): Promise<void> {
    const answer = readAnswer(this.brake.home, entry);
    if (answer !== undefined && !(await sendToChat(chat, answer)))
      notify("info", t("The chat could not be opened. The agent gets your answer with your next message there."));
  }
}
