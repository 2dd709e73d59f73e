import type { Recording } from "../../agents/history/history";
import type { TraceEvent } from "../../agents/trace/event";
import type { Level } from "../../brake/hints/ladder";
import type { Step } from "../../brake/classify/step";
import type { StopReason } from "../../brake/rules/rule";
import type { Evidence, Hint } from "../../brake/verdict";
import type { Config } from "../../store/settings/config";
import { MemoryLog } from "../../store/sessions/log";
import { errorCode, messageOf } from "../../system/files";
import { record } from "../live/record";
import { happeningOf } from "../live/trace";
import { sharesOneFile } from "../../agents/history/recording";
import { t } from "../../text/l10n";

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

/** What one event added to the log. */
interface Taken {
  step?: Step;
  hints?: Hint[];
  stop?: Evidence;
}

/** Why a file could not be replayed. */
export function causeOf(error: unknown): string {
  const causes: Record<string, string> = {
    ENOENT: t("no such file"),
    EISDIR: t("it is a folder; name the files in it"),
    EACCES: t("permission denied"),
  };
  return causes[errorCode(error) ?? ""] ?? messageOf(error);
}

/** The settings by which past loops are found. A budget stops work that is no loop, so they have none. */
export function loopConfig(config: Config): Config {
  // Whoever has the brake off, or advising only, still wants to know what it would have stopped.
  const preset = config.preset === "advisory" ? "balanced" : config.preset;
  return { ...config, enabled: true, preset, budget: {}, limits: [] };
}

/** Drives one session as if it were live, on its own clock. After a stop it goes on as if the user had answered. */
export class Replayer {
  private readonly log: MemoryLog;
  private stoppedBatch: string | undefined;

  constructor(config: Config) {
    this.log = new MemoryLog(config);
  }

  take(event: TraceEvent): Taken {
    const { log } = this;
    if (!log.config.enabled) return {};
    const batch = event.type === "call" ? event.call.batch : undefined;
    log.now = event.type === "call" ? event.call.at : (event.at ?? 0);
    const { hints, forNextTurn } = record(log, happeningOf(event));
    const taken: Taken = { hints: hints.concat(forNextTurn ?? []), stop: log.session.stop };
    if (log.session.stop) log.append([{ type: "close", stop: log.session.stop.id, how: "answer" }]);
    for (const entry of log.entries.splice(0)) if (entry.type === "call") taken.step = entry.step;
    // Parallel calls share one stop.
    if (batch !== undefined && batch === this.stoppedBatch) return {};
    this.stoppedBatch = taken.stop && batch;
    return taken;
  }
}

/** The hints and stops in the sessions of one file. A trace's steps are its lines, and an agent's are its calls. */
export function replayAll(recordings: Iterable<Recording>, config: Config): Replay {
  const result: Replay = { calls: 0, hints: [], stops: [] };
  for (const recording of recordings) {
    const replayer = new Replayer(config);
    const session = sharesOneFile(recording.agent) ? recording.session : undefined;
    let step = 0;
    for (const events of recording.events) {
      for (const event of events) {
        if (event.type === "call") result.calls++;
        if (event.type === "call" || recording.agent === undefined) step = event.step ?? step + 1;
        const { hints = [], stop } = replayer.take(event);
        for (const { level, rule, text } of hints) result.hints.push({ step, session, level, rule, text });
        if (stop) result.stops.push({ ...stop, step, session });
      }
    }
  }
  return result;
}

export function replay(trace: Iterable<TraceEvent>, config: Config): Replay {
  return replayAll([{ events: [trace] }], config);
}
