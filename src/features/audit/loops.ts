import type { Step } from "../../brake/classify/step";
import type { Evidence } from "../../brake/verdict";

/** What the brake would have stopped, and all that the agent went on to repeat because nothing did. */
export interface Loop extends Pick<Evidence, "reason" | "rule" | "mixed" | "action" | "error" | "count" | "since"> {
  /** When its last attempt ended. */
  until: number;
}

interface Followed {
  loop: Loop;
  /** The step at which it would have been stopped. */
  step: Step;
  lastBatch: string | undefined;
  callsSince: number;
}

function repeats(step: Step, { step: first }: Followed): boolean {
  if (step.subagent !== first.subagent) return false;
  const identity = first.failure?.errorHash;
  if (identity !== undefined && identity === step.failure?.errorHash) return true;
  return (
    step.callHash === first.callHash &&
    step.outputHash === first.outputHash &&
    step.failure?.outputHashWithoutNumbers === first.failure?.outputHashWithoutNumbers
  );
}

/** Gathers the stops of a replay into loops: one that went on for thirty attempts is one loop, not ten. */
export class Loops {
  readonly found: Loop[] = [];
  private followed: Followed[] = [];

  constructor(private readonly forgetAfterCalls: number) {}

  /** The user has spoken, so what follows is theirs. */
  end(): void {
    this.followed = [];
  }

  take(step: Step, stop: Evidence | undefined): void {
    const isCycle = stop?.reason === "cycle";
    const known =
      this.followed.find((open) => repeats(step, open)) ??
      this.followed.find(({ loop }) => isCycle && loop.reason === "cycle");
    if (known) {
      if (repeats(step, known) && (step.batch === undefined || step.batch !== known.lastBatch)) known.loop.count++;
      if (step.failure && step.callHash !== known.step.callHash) known.loop.mixed = true;
      known.loop.until = step.at;
      known.lastBatch = step.batch;
      known.callsSince = 0;
    }
    const isOver = (open: Followed): boolean =>
      ++open.callsSince > this.forgetAfterCalls ||
      (open.step.actionHash === step.actionHash && step.outputHash !== undefined);
    this.followed = this.followed.filter((open) => open === known || !isOver(open));
    if (!stop || known) return;
    const { reason, rule, mixed, action, error, count, since } = stop;
    const loop = { reason, rule, mixed, action, error, count, since, until: step.at };
    this.found.push(loop);
    this.followed.push({ loop, step, lastBatch: step.batch, callsSince: 0 });
  }
}
