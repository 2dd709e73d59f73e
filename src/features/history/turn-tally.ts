import type { Step } from "../../brake/classify/step";
import { counted } from "../../text/counted";
import { t } from "../../text/l10n";

/** The calls of one turn, so that the log can tell "nothing failed" from "too little failed for a hint". */
export class TurnTally {
  calls = 0;
  failures = 0;
  /** When the latest call ended. */
  at = 0;
  /** The log already has a hint or a stop for this turn. */
  decided = false;
  private readonly inARow = new Map<string, number>();
  private worst = { tool: "", inARow: 0 };

  add({ tool, subagent = "", failure, effect }: Step, at: number): void {
    if (effect === "none") return;
    this.calls++;
    this.at = at;
    if (failure) this.failures++;
    const key = `${subagent} ${tool}`;
    const inARow = failure ? (this.inARow.get(key) ?? 0) + 1 : 0;
    this.inARow.set(key, inARow);
    if (inARow > this.worst.inARow) this.worst = { tool, inARow };
  }

  describe(): string {
    const calls = counted(this.calls, "call");
    if (this.failures === 0) return t("{calls}, no failure", { calls });
    const { tool, inARow } = this.worst;
    const values = { calls, failures: counted(this.failures, "failure"), inARow, tool };
    return this.decided
      ? t("{calls}, {failures}; at most {inARow} in a row, of {tool}", values)
      : t("{calls}, {failures}, which stayed under the threshold; at most {inARow} in a row, of {tool}", values);
  }
}
