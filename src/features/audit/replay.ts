import type { Recording } from "../../agents/history/history";
import type { TraceEvent } from "../../agents/trace/format";
import type { Level } from "../../brake/hints/ladder";
import { stepOf, type Step } from "../../brake/classify/step";
import type { StopReason } from "../../brake/rules/rule";
import { advance, clearStreak, clearHistory, newHistory, type AgentHistory } from "../../brake/streaks/history";
import { endTurn, sendBack } from "../../brake/hints/unreported";
import type { Evidence, Hint, Verdict } from "../../brake/verdict";
import type { Config } from "../../store/settings/config";
import { errorCode, messageOf } from "../../system/files";

/** `session` is set where a file holds many. */
interface Place {
  step: number;
  session: string | undefined;
}

export interface Replay {
  calls: number;
  hints: (Place & { level: Level } & Pick<Hint, "rule" | "text">)[];
  stops: (Place & { reason: StopReason } & Pick<Evidence, "action" | "error" | "count">)[];
}

type Taken = Partial<Verdict> & { step?: Step };

const CAUSES = new Map([
  ["ENOENT", "no such file"],
  ["EISDIR", "it is a folder; name the files in it"],
  ["EACCES", "permission denied"],
]);

/** Why a file could not be replayed. */
export function causeOf(error: unknown): string {
  return CAUSES.get(errorCode(error) ?? "") ?? messageOf(error);
}

/** Runs one session's events through the engine, on their own clock. After a stop it goes on as if the user had answered. */
export class Replayer {
  private readonly tracks = new Map<string | undefined, AgentHistory>();
  private stoppedBatch: string | undefined;

  constructor(private readonly config: Config) {}

  take(event: TraceEvent): Taken {
    if (!this.config.enabled) return {};
    const batch = event.type === "call" ? event.call.batch : undefined;
    const track = this.tracks.get(event.subagent) ?? newHistory();
    this.tracks.set(event.subagent, track);
    const taken = this.judge(event, track);
    if (taken.stop) clearStreak(track, taken.stop.key);
    // Parallel calls share one stop.
    if (batch !== undefined && batch === this.stoppedBatch) return {};
    this.stoppedBatch = taken.stop && batch;
    return taken;
  }

  private judge(event: TraceEvent, track: AgentHistory): Taken {
    const { config } = this;
    if (event.type === "call") {
      const step = stepOf({ ...event.call, subagent: event.subagent }, config);
      return { ...advance(track, step, config), step };
    }
    if (event.type === "prompt") {
      // What a subagent is told comes from its parent, not from the user.
      if (event.subagent === undefined) this.tracks.forEach(clearHistory);
      return {};
    }
    const hint = sendBack(track, event.text, config);
    endTurn(track, hint !== undefined);
    return { hint };
  }
}

/** The hints and stops in the sessions of one file. A trace's steps are its lines, and an agent's are its calls. */
export function replayAll(recordings: Iterable<Recording>, config: Config): Replay {
  const result: Replay = { calls: 0, hints: [], stops: [] };
  for (const recording of recordings) {
    const replayer = new Replayer(config);
    const session = recording.agent === "hermes" ? recording.session : undefined;
    let step = 0;
    for (const events of recording.events) {
      for (const event of events) {
        if (event.type === "call") result.calls++;
        if (event.type === "call" || recording.agent === undefined) step = event.step ?? step + 1;
        const { hint, stop } = replayer.take(event);
        if (hint) result.hints.push({ step, session, level: hint.level, rule: hint.rule, text: hint.text });
        if (stop) result.stops.push({ ...stop, step, session });
      }
    }
  }
  return result;
}

export function replay(trace: Iterable<TraceEvent>, config: Config): Replay {
  return replayAll([{ events: [trace] }], config);
}
