import type { TraceEvent } from "../agents/trace/format";
import type { Level } from "../brake/ladder";
import { stepOf } from "../brake/step";
import type { StopReason } from "../brake/stops/rule";
import { advance, clearStreak, clearTrack, newTrack, type Track } from "../brake/track";
import { endTurn, sendBack } from "../brake/unreported";
import type { Evidence, Hint, Verdict } from "../brake/verdict";
import type { Config } from "../store/config";

export interface Replay {
  calls: number;
  hints: ({ step: number; level: Level } & Pick<Hint, "rule" | "text">)[];
  stops: ({ step: number; reason: StopReason } & Pick<Evidence, "action" | "error" | "count">)[];
}

/** Runs recorded events through the engine, on their own clock. After a stop it goes on as if the user had answered. */
export function replay(events: Iterable<TraceEvent>, config: Config): Replay {
  const result: Replay = { calls: 0, hints: [], stops: [] };
  const tracks = new Map<string | undefined, Track>();
  let step = 0;
  let stoppedBatch: string | undefined;

  function take(event: TraceEvent, track: Track): Partial<Verdict> {
    if (event.type === "call") return advance(track, stepOf(event.call, config), config);
    if (event.type === "prompt") {
      // What a subagent is told comes from its parent, not from the user.
      if (event.subagent === undefined) tracks.forEach(clearTrack);
      return {};
    }
    const hint = sendBack(track, event.text, config);
    endTurn(track, hint !== undefined);
    return { hint };
  }

  for (const event of events) {
    step = event.step ?? step + 1;
    if (event.type === "call") result.calls++;
    if (!config.enabled) continue;
    const batch = event.type === "call" ? event.call.batch : undefined;
    const track = tracks.get(event.subagent) ?? newTrack();
    tracks.set(event.subagent, track);
    const { hint, stop } = take(event, track);
    if (stop) clearStreak(track, stop.key);
    // Parallel calls share one stop.
    if (batch !== undefined && batch === stoppedBatch) continue;
    stoppedBatch = stop && batch;
    if (hint) result.hints.push({ step, level: hint.level, rule: hint.rule, text: hint.text });
    if (stop)
      result.stops.push({ step, reason: stop.reason, action: stop.action, error: stop.error, count: stop.count });
  }
  return result;
}
