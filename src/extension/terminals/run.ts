import { setTimeout as sleep } from "node:timers/promises";
import type * as vscode from "vscode";
import { UNFINISHED, type Call } from "../../brake/call";
import { withoutEscapes } from "../../text/excerpt";
import { wasInterrupted } from "./interrupted";

const MAX_OUTPUT = 64_000;
/** For the last of the output, and for the file watcher to report an edit made just before a quick command. */
const SETTLE_MS = 250;

/** One command in an agent's terminal, from its start. */
export class Run {
  readonly startedAt = Date.now();
  private output = "";

  constructor(private readonly execution: vscode.TerminalShellExecution) {
    // VS Code keeps no output for a reader that comes later than the start event.
    void this.collect(execution.read());
  }

  async finish(exitCode: number | undefined): Promise<Call> {
    const at = Date.now();
    await sleep(SETTLE_MS);
    const text = withoutEscapes(this.output).replaceAll("\r", "").trim();
    return {
      tool: "shell",
      name: "terminal",
      input: this.execution.commandLine.value,
      ok: exitCode === 0,
      exitCode,
      // VS Code often loses a quick command's output, so nothing read does not mean nothing printed.
      output: text || undefined,
      at,
      ...(wasInterrupted(exitCode, text) && UNFINISHED),
    };
  }

  private async collect(stream: AsyncIterable<string>): Promise<void> {
    for await (const data of stream) this.output = (this.output + data).slice(-MAX_OUTPUT);
  }
}
