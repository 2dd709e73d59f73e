import type { Happening } from "../../agents/adapter";
import type { TraceEvent } from "../../agents/trace/event";
import type { Level } from "../../brake/hints/ladder";
import type { StopReason } from "../../brake/rules/rule";
import { ownStop } from "../../brake/session";
import type { Home } from "../../store/settings/home";
import { takeAnswers } from "./answers";
import { openSession } from "./effects";
import { record } from "./record";
import { happeningOf } from "./trace";

/** What `brake observe` prints. */
export interface Observation {
  level: Level;
  hint: string | null;
  /** Set for as long as the agent must not go on. */
  stop: { id: string; reason: StopReason } | null;
  answer: string | null;
}

export const NOTHING: Observation = { level: 0, hint: null, stop: null, answer: null };

/** A script that looks before it begins learns that its job is parked, or the day's budget used up. */
const LOOKING: Happening = { type: "batch", calls: [], can: {} };

/** Takes one event from an agent that has no adapter, or with none only looks. It never waits: the caller must. */
export function observe(home: Home, session: string, event: TraceEvent | undefined): Observation {
  if (!home.config.enabled) return NOTHING;
  const log = openSession(home, { agent: "other", session, cwd: process.cwd() });
  const { level, forNextTurn, ...recorded } = record(log, event ? happeningOf(event) : LOOKING);
  const hints = recorded.hints.concat(forNextTurn ?? []);
  const stop = ownStop(log.session, event?.subagent) ?? log.session.stop ?? log.session.stoppedByUser;
  const answers = stop ? [] : takeAnswers(log, event?.subagent);
  return {
    level,
    hint: hints.length > 0 ? hints.map(({ text }) => text).join("\n\n") : null,
    stop: stop ? { id: stop.id, reason: stop.reason } : null,
    answer: answers.length > 0 ? answers.join("\n\n") : null,
  };
}
