import type { TraceEvent } from "../../agents/trace/format";
import type { Level } from "../../brake/hints/ladder";
import type { StopReason } from "../../brake/rules/rule";
import type { Home } from "../../store/settings/home";
import { isPaused } from "../../store/sessions/pause";
import type { SessionLog } from "../../store/sessions/session-log";
import { countCalls } from "./count-calls";
import { takeAnswers } from "./deliver";
import { openSession, takePrompt } from "./handle";
import { sendTurnBack } from "./send-back";

/** What `brake observe` prints. */
export interface Observation {
  level: Level;
  hint: string | null;
  /** Set for as long as the agent must not go on. */
  stop: { id: string; reason: StopReason } | null;
  answer: string | null;
}

export const NOTHING: Observation = { level: 0, hint: null, stop: null, answer: null };

function take(log: SessionLog, event: TraceEvent): Partial<Observation> {
  if (event.type === "call") {
    const [verdict] = isPaused(log) ? [] : countCalls(log, [event.call], event.subagent);
    return { level: verdict?.level ?? 0, hint: verdict?.hint?.text ?? null };
  }
  if (event.type === "prompt") {
    // What a subagent is told comes from its parent, not from the user.
    if (event.subagent === undefined) takePrompt(log, event.text ?? "");
    return {};
  }
  const [hint = null] = sendTurnBack(log, event.text, event.subagent);
  if (hint === null && event.subagent === undefined) log.append([{ type: "turn-end" }]);
  return { hint };
}

/** Takes one event from an agent that has no adapter, or with none only looks. It never waits: the caller must. */
export function observe(home: Home, session: string, event: TraceEvent | undefined): Observation {
  if (!home.config.enabled) return NOTHING;
  const log = openSession(home, { origin: { agent: "other", session, cwd: process.cwd() } });
  const taken = event && take(log, event);
  const stop = log.session.stop ?? log.session.halted;
  const answers = stop ? [] : takeAnswers(log, event?.subagent).map(({ answer }) => answer);
  return {
    ...NOTHING,
    ...taken,
    stop: stop ? { id: stop.id, reason: stop.reason } : null,
    answer: answers.length > 0 ? answers.join("\n\n") : null,
  };
}
