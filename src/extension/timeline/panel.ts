import * as vscode from "vscode";
import type { History, Subject, Timeline } from "../../features/history/timeline/model";
import type { Report } from "../../features/report/model";
import type { Spending } from "../../features/usage/model";
import type { Brake } from "../editor/brake";
import { attempt, notify } from "../editor/messages";
import { choicesFor } from "../stops/stop-choices";
import { oneAtATime } from "../editor/one-at-a-time";
import { pageHtml } from "./html";
import { type FromPage, type ToPage, type ChoiceId } from "./messages";
import { ReadingThread } from "./thread";
import { t, language } from "../../text/l10n";
import { runCommand } from "../editor/choices";

/** History is read again when a stop opens or closes, and otherwise this often. */
const HISTORY_MS = 30_000;
/** An agent may write its usage down after the call that it belongs to. */
const TIMELINE_MS = 5000;
const DOUBLE_CLICK_MS = 2000;

/** The open timeline page. It reads nothing while it is out of sight. */
export class TimelinePanel {
  readonly panel: vscode.WebviewPanel;
  private readonly timelines: ReadingThread<Timeline>;
  private readonly histories: ReadingThread<History>;
  /** Apart from the history, which need not wait for a month of the agents' own records. */
  private readonly spendings: ReadingThread<Spending>;
  private readonly reports: ReadingThread<Report>;
  private subject: Subject | undefined;
  private seen = { timeline: "", history: "", report: "" };
  private ready = false;
  private closed = false;
  private owesChime = false;
  /** The latest choice, so that the second click of a double click is dropped. */
  private chosen = { what: "", at: 0 };

  private readonly readTimeline = oneAtATime(async () => {
    const { subject, brake } = this;
    if (!subject) return;
    const reading = await this.timelines.read(subject);
    const stop = brake.status.stops.find(({ id }) => id === reading.value?.stop?.id);
    const choices = stop ? (await choicesFor(brake, stop)).map(({ id, label }) => ({ id, label })) : [];
    if (subject === this.subject) this.post({ type: "timeline", subject, reading, choices });
  });

  private readonly readHistory = oneAtATime(async () => {
    this.post({ type: "history", reading: await this.histories.read("history") });
  });

  private readonly readSpending = oneAtATime(async () => {
    this.post({ type: "spending", reading: await this.spendings.read("spending") });
  });

  private readonly readReport = oneAtATime(async () => {
    this.post({ type: "report", reading: await this.reports.read("report") });
  });

  constructor(
    private readonly brake: Brake,
    place: { viewColumn: vscode.ViewColumn; preserveFocus: boolean },
  ) {
    const root = brake.context.extensionUri;
    this.timelines = new ReadingThread(brake.dist, brake.home.env);
    this.histories = new ReadingThread(brake.dist, brake.home.env);
    this.spendings = new ReadingThread(brake.dist, brake.home.env);
    this.reports = new ReadingThread(brake.dist, brake.home.env);
    this.panel = vscode.window.createWebviewPanel("agentBrake.timeline", t("Brake Timeline"), place, {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      // A half-typed answer then stays in memory, and is never written to disk.
      retainContextWhenHidden: true,
      localResourceRoots: ["dist", "media"].map((folder) => vscode.Uri.joinPath(root, folder)),
    });
    this.panel.iconPath = vscode.Uri.joinPath(root, "media/icon.png");
    const parts = vscode.Disposable.from(
      this.timelines,
      this.histories,
      this.spendings,
      this.reports,
      brake.onUpdate(() => this.look()),
      this.panel.onDidChangeViewState(() => this.look()),
      this.panel.webview.onDidReceiveMessage((message: FromPage) => attempt(() => this.receive(message))),
    );
    this.panel.onDidDispose(() => {
      this.closed = true;
      parts.dispose();
    });
    this.panel.webview.html = pageHtml(this.panel.webview, root);
  }

  show(subject: Subject | undefined): void {
    this.subject = subject;
    this.panel.title = subject ? t("Brake Timeline") : t("Brake History");
    this.seen = { timeline: "", history: "", report: "" };
    this.post({ type: "timeline", subject, choices: [] });
    this.look();
  }

  chime(): void {
    this.owesChime = !this.ready;
    this.post({ type: "chime" });
  }

  private post(message: ToPage): void {
    if (this.ready && !this.closed) void this.panel.webview.postMessage(message);
  }

  private look(): void {
    if (!this.ready || !this.panel.visible) return;
    const { stops, sessions, inbox } = this.brake.status;
    const open = stops.map(({ id }) => id).join();
    const heardAt = sessions.find(({ key }) => key === this.subject?.key)?.heardAt;
    const count = this.brake.status.actions.find(({ name }) => name === this.subject?.key)?.count;
    const isLive = heardAt !== undefined && this.subject?.stop === undefined;
    const now = {
      timeline: [open, heardAt, count, isLive && Math.floor(Date.now() / TIMELINE_MS)].join(),
      history: [open, Math.floor(Date.now() / HISTORY_MS)].join(),
      report: [...inbox.map(({ id }) => id), Math.floor(Date.now() / HISTORY_MS)].join(),
    };
    if (now.timeline !== this.seen.timeline) void attempt(this.readTimeline);
    if (now.history !== this.seen.history) void attempt(this.readHistory);
    if (now.history !== this.seen.history && !this.subject) void attempt(this.readSpending);
    if (now.report !== this.seen.report && !this.subject) void attempt(this.readReport);
    this.seen = now;
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "ready":
        this.ready = true;
        this.post({ type: "language", language: language(), translations: vscode.l10n.bundle ?? {} });
        this.show(this.subject);
        if (this.owesChime) this.chime();
        break;
      case "show":
        this.show(message.subject);
        break;
      case "choose":
        await this.choose(message.stop, message.choice, message.text);
        break;
      case "open":
        await runCommand(
          "openInboxItem",
          this.brake.status.inbox.find(({ id }) => id === message.id),
        );
        break;
      case "muted":
        notify("info", t("The stop's sound was held back. A browser plays none until you have clicked in its window."));
    }
  }

  private async choose(id: string, choice: ChoiceId, text: string | undefined): Promise<void> {
    const { brake, subject, chosen } = this;
    this.chosen = { what: `${id} ${choice}`, at: Date.now() };
    if (chosen.what === this.chosen.what && this.chosen.at - chosen.at < DOUBLE_CLICK_MS) return;
    await brake.update();
    const stop = brake.status.stops.find((open) => open.id === id);
    if (!stop) {
      notify("info", t("That stop is already closed, so nothing was changed."));
      return;
    }
    await (await choicesFor(brake, stop, text)).find((offered) => offered.id === choice)?.run();
    if (choice === "answer" && subject) this.post({ type: "answered", subject });
  }
}
