import * as vscode from "vscode";
import { countTerminalCalls, endTerminalSession, endTerminalTurn } from "../../features/live/terminal-session";
import type { Call } from "../../brake/call";
import type { Origin } from "../../brake/entry";
import { logFault } from "../../store/presence/faults";
import { messageOf } from "../../system/files";
import { agentProcess } from "../../system/processes/processes";
import { UserError } from "../../system/user-error";
import type { Brake } from "../editor/brake";
import { notify } from "../editor/messages";
import { claimForHook } from "../chat/workspace";
import { Edits } from "./edits";
import { sessionIdOf } from "./locate";
import { agentStartedBy } from "./offer";
import { agentOf } from "./recognise";
import { Run } from "./run";
import { takeRequests } from "../../features/named/take-requests";
import { TerminalChoices } from "./choices";
import { quote } from "../../text/quote";
import { excerpt } from "../../text/excerpt";
import { t } from "../../text/l10n";

/** A model seldom takes this long between two commands. */
const QUIET_MS = 90_000;
const REMEMBERED_COMMANDS = 20;

interface Watched {
  origin: Origin;
  running?: Run | undefined;
  lastEnded?: number;
  recent: string[];
  quiet?: NodeJS.Timeout;
}

/** Feeds the commands in agents' terminals to the engine, through shell integration. */
export class TerminalWatch implements vscode.Disposable {
  private readonly watched = new Map<vscode.Terminal, Watched>();
  /** What the user said of a terminal overrides what we would make of it. */
  private readonly chosen: TerminalChoices;
  /** For each command that a hook counts: what hands its exit code over. */
  private readonly handovers = new WeakMap<vscode.Terminal, (exitCode: number | undefined) => void>();
  private edits: Edits | undefined;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.window.onDidStartTerminalShellExecution((event) => void this.guarded(() => this.started(event))),
    vscode.window.onDidEndTerminalShellExecution((event) => void this.guarded(() => this.ended(event))),
    vscode.window.onDidChangeActiveTerminal(() => this.offerCommand()),
    vscode.window.onDidCloseTerminal((terminal) => void this.guarded(() => this.forget(terminal))),
  );

  constructor(private readonly brake: Brake) {
    this.chosen = new TerminalChoices(brake.context.workspaceState, () => this.offerCommand());
    this.offerCommand();
  }

  /** The names of the terminals whose commands are counted. */
  watchedNames(): string[] {
    return vscode.window.terminals.filter((terminal) => this.ownerOf(terminal)).map(({ name }) => name);
  }

  async setActiveWatched(watch: boolean): Promise<void> {
    const terminal = vscode.window.activeTerminal;
    if (!terminal) throw new UserError(t("no terminal is open"));
    const saved = this.chosen.set(terminal, watch);
    this.offerCommand();
    if (!watch) this.forget(terminal);
    const name = quote(excerpt(terminal.name, 40));
    if (!watch) notify("info", t("Agent Brake no longer watches the terminal {name}.", { name }));
    else if (terminal.shellIntegration)
      notify("info", t("Agent Brake now counts the failures in the terminal {name}.", { name }));
    else notify("warning", t("This terminal has no shell integration, so its commands cannot be seen."));
    await saved;
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.chosen.dispose();
    this.edits?.dispose();
    for (const { quiet } of this.watched.values()) clearTimeout(quiet);
  }

  /** Of Watch and Stop Watching, the menus offer the one that applies to the active terminal. */
  private offerCommand(): void {
    const { activeTerminal } = vscode.window;
    const state = activeTerminal && (this.ownerOf(activeTerminal) ? "watched" : "unwatched");
    void vscode.commands.executeCommand("setContext", "agentBrake.terminal", state);
  }

  private ownerOf(terminal: vscode.Terminal): string | undefined {
    const chosen = this.chosen.get(terminal);
    return chosen === false ? undefined : (agentOf(terminal) ?? (chosen && "terminal"));
  }

  private started({ terminal, execution }: vscode.TerminalShellExecutionStartEvent): void {
    const agent = this.ownerOf(terminal);
    clearTimeout(this.watched.get(terminal)?.quiet);
    const handOver = agent && claimForHook(this.brake, agent, execution.commandLine.value);
    if (handOver) this.handovers.set(terminal, handOver);
    // An agent with hooks reports its own calls.
    if (!agent || handOver || agentStartedBy(execution.commandLine.value)) return;
    const folder =
      (execution.cwd && vscode.workspace.getWorkspaceFolder(execution.cwd)) ?? vscode.workspace.workspaceFolders?.[0];
    // With this process as the agent's, the session is gone when the window is.
    const origin = {
      agent,
      session: sessionIdOf(terminal),
      cwd: folder?.uri.fsPath,
      canHold: false,
      process: agentProcess(process.pid),
    };
    this.watched.set(
      terminal,
      Object.assign(this.watched.get(terminal) ?? { origin, recent: [] }, { running: new Run(execution) }),
    );
    this.edits ??= new Edits();
  }

  private async ended({ terminal, exitCode }: vscode.TerminalShellExecutionEndEvent): Promise<void> {
    this.handovers.get(terminal)?.(exitCode);
    this.handovers.delete(terminal);
    const watched = this.watched.get(terminal);
    if (!watched) return;
    const { origin, running, lastEnded, recent } = watched;
    clearTimeout(watched.quiet);
    watched.quiet = setTimeout(() => void this.guarded(() => endTerminalTurn(this.brake.home, origin)), QUIET_MS);
    if (!running) return;
    Object.assign(watched, { running: undefined, lastEnded: Date.now() });
    const call = await running.finish(exitCode);
    takeRequests(this.brake.home, [call]);
    if (!call.input.trim() || !this.watched.has(terminal)) return;
    const edited = lastEnded && this.edits?.between(lastEnded, running.startedAt);
    const edit: Call[] = edited
      ? [
          {
            tool: "edit",
            name: "edit",
            input: `${edited} #${running.startedAt.toString(16)}`,
            ok: true,
            at: running.startedAt,
          },
        ]
      : [];
    watched.recent = [...recent, call.input].slice(-REMEMBERED_COMMANDS);
    countTerminalCalls(this.brake.home, origin, [...edit, call], !recent.includes(call.input));
  }

  private forget(terminal: vscode.Terminal): void {
    const watched = this.watched.get(terminal);
    this.watched.delete(terminal);
    clearTimeout(watched?.quiet);
    if (watched) endTerminalSession(this.brake.home, watched.origin);
  }

  private async guarded(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      logFault(this.brake.home.root, `terminal: ${messageOf(error)}`);
    }
  }
}
