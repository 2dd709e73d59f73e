import * as vscode from "vscode";

const KEY = "chosenTerminals";

/** Which terminals the user has told us to watch, or not to. A reload keeps a terminal's process, so we go by its id. */
export class TerminalChoices implements vscode.Disposable {
  private readonly chosen = new WeakMap<vscode.Terminal, boolean>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.window.onDidOpenTerminal((terminal) => void this.restore(terminal)),
    vscode.window.onDidCloseTerminal((terminal) => {
      if (terminal.exitStatus?.reason !== vscode.TerminalExitReason.Shutdown) void this.store(terminal, undefined);
    }),
  );

  constructor(
    private readonly memory: vscode.Memento,
    private readonly restored: () => void,
  ) {
    for (const terminal of vscode.window.terminals) void this.restore(terminal);
  }

  get(terminal: vscode.Terminal): boolean | undefined {
    return this.chosen.get(terminal);
  }

  set(terminal: vscode.Terminal, watch: boolean): Promise<void> {
    this.chosen.set(terminal, watch);
    return this.store(terminal, watch);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private stored(): Record<number, boolean | undefined> {
    return this.memory.get(KEY, {});
  }

  private async store(terminal: vscode.Terminal, watch: boolean | undefined): Promise<void> {
    const pid = this.chosen.has(terminal) ? await terminal.processId : undefined;
    if (pid !== undefined) await this.memory.update(KEY, { ...this.stored(), [pid]: watch });
  }

  private async restore(terminal: vscode.Terminal): Promise<void> {
    const watch = this.stored()[(await terminal.processId) ?? 0];
    if (watch === undefined) return;
    this.chosen.set(terminal, watch);
    this.restored();
  }
}
