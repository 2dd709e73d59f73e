import type { Recording } from "../../agents/history/history";
import type { ModelError } from "../../agents/trace/event";
import { stepOf, type Step } from "../../brake/classify/step";
import type { Origin } from "../../brake/entry";
import { readEntries } from "../../store/sessions/log-reader";
import { logFile } from "../../store/sessions/session-log";
import type { Config } from "../../store/settings/config";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";
import { Loops } from "../audit/loops";
import { Replayer } from "../audit/replay";
import { Ledger } from "../history/timeline/ledger";
import type { PastStop } from "../history/timeline/model";

const PROMPT_LENGTH = 60;
export const SAID_LENGTH = 160;

/** What one record of a session tells of the time since some moment. The record is the agent's own, or our log. */
export class Trail {
  calls = 0;
  readonly failures: Step[] = [];
  /** When its first and last calls were. */
  since = Infinity;
  until = 0;
  /** The prompt that its first call followed. */
  prompt: string | undefined;
  /** The main agent has ended its turn, with these words or on this error of its model. */
  ending: { said: string | undefined; error: ModelError | undefined } | undefined;
  /** When the user last wrote, where the record says. */
  promptedAt = 0;
  lastFailed = false;
  loops = 0;
  stops: PastStop[] = [];

  constructor(readonly origin: Origin) {}

  takePrompt(text: string | undefined): void {
    if (this.calls === 0 && text) this.prompt = excerpt(text, PROMPT_LENGTH);
    this.ending = undefined;
  }

  takeStep(step: Step): void {
    this.calls++;
    if (step.failure) this.failures.push(step);
    this.since = Math.min(this.since, step.at);
    this.until = Math.max(this.until, step.at);
    if (step.subagent !== undefined || step.effect === "none") return;
    this.lastFailed = step.failure !== undefined;
    this.ending = undefined;
  }

  takeEnding(text?: string, error?: ModelError): void {
    this.ending = { said: text ? excerpt(text, SAID_LENGTH) : undefined, error };
  }
}

/** Replays an agent's own record. `config` decides what a loop is. */
export function trailOfRecording(origin: Origin, recording: Recording, since: number, config: Config): Trail {
  const trail = new Trail(origin);
  const replayer = new Replayer(config);
  const loops = new Loops(config.forgetAfterCalls);
  for (const events of recording.events) {
    for (const event of events) {
      if (event.type === "call" && event.call.at < since) continue;
      const { step, stop } = replayer.take(event);
      // The replay passes over the parallel calls that follow a stop, but they were made.
      if (event.type === "call") trail.takeStep(step ?? stepOf({ ...event.call, subagent: event.subagent }, config));
      if (step) loops.take(step, stop);
      if (event.subagent !== undefined) continue;
      if (event.type === "turn-end") trail.takeEnding(event.text, event.error);
      if (event.type !== "prompt") continue;
      trail.takePrompt(event.text);
      loops.end();
    }
  }
  trail.loops = loops.found.length;
  return trail;
}

export function trailOfLog(home: Home, key: string, since: number): Trail {
  const trail = new Trail({ agent: "", session: key });
  const ledger = new Ledger(home.config);
  readEntries(home, logFile(home, key), (entry) => {
    ledger.take(entry);
    if (entry.type === "origin") Object.assign(trail.origin, entry.origin);
    if (entry.type === "call" && entry.at >= since) trail.takeStep({ ...entry.step, at: entry.step.at || entry.at });
    if (entry.type === "prompt") trail.takePrompt(entry.text);
    if (entry.type === "prompt") trail.promptedAt = entry.at;
    if (entry.type === "turn-end") trail.takeEnding();
  });
  trail.stops = ledger.stops.filter(({ at, closed }) => (closed?.at ?? at) >= since);
  return trail;
}
