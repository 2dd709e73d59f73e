import { clearLine, createInterface, cursorTo, type Interface } from "node:readline";
import { closeStop, type Decision } from "../features/stops/control";
import { messageOf } from "../system/files";
import type { Home } from "../store/settings/home";
import { warn } from "./output";
import { t } from "../text/l10n";

const SHORTCUTS = new Map<string, Decision>([
  ["/continue", { how: "continue" }],
  ["/continue small", { how: "continue", small: true }],
  ["/stop", { how: "halt" }],
]);

/** Asks on the terminal about one stop at a time. The question is withdrawn when it is answered elsewhere. */
export class Asker {
  private asking: { id: string; lines: Interface } | undefined;

  constructor(
    private readonly leave: () => void,
    private readonly closedText = t("That stop no longer needs an answer here."),
    private readonly output: NodeJS.WriteStream = process.stdout,
  ) {}

  /** Prints above the line that is being typed. */
  say(text: string): void {
    if (this.asking) {
      cursorTo(this.output, 0);
      clearLine(this.output, 0);
    }
    this.print(text);
    this.asking?.lines.prompt(true);
  }

  /** `open` holds the ids of the stops to ask about, in order. */
  ask(home: Home, open: string[]): void {
    // The rest of a half-typed answer must not go to the next stop.
    if (this.asking && (open.includes(this.asking.id) || this.asking.lines.line)) return;
    if (this.asking) this.print(`\n${this.closedText}`);
    this.withdraw();
    const [id] = open;
    if (id === undefined || process.stdin.readableEnded) return;
    const lines = createInterface({ input: process.stdin, output: this.output, prompt: "answer> " });
    this.asking = { id, lines };
    this.print(
      t("Type your answer to stop {id}, or /continue to let the agent go on, or /stop to end its turn.", { id }),
    );
    lines.prompt();
    lines.on("SIGINT", this.leave);
    lines.on("close", () => {
      if (this.asking?.lines === lines && process.stdin.isTTY) this.leave();
    });
    lines.on("line", (line) => {
      if (this.asking?.lines !== lines) return;
      if (!line.trim()) {
        this.print(t("Type an answer first, or /continue or /stop."));
        lines.prompt();
        return;
      }
      this.withdraw();
      try {
        closeStop(home, id, SHORTCUTS.get(line.trim()) ?? { how: "answer", text: line });
      } catch (error) {
        warn(messageOf(error));
      }
    });
  }

  private print(text: string): void {
    this.output.write(`${text}\n`);
  }

  withdraw(): void {
    const lines = this.asking?.lines;
    this.asking = undefined;
    lines?.close();
  }
}
