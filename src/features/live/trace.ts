import type { Happening } from "../../agents/adapter";
import type { TraceEvent } from "../../agents/trace/event";

/** A line of a trace, as the log takes it. Whoever reads the trace gets the hints, and deals with any stop. */
export function happeningOf(event: TraceEvent): Happening {
  const { subagent, usage } = event;
  const details = { can: { reachModel: true }, subagent, usage };
  if (event.type === "call") return { ...details, type: "batch", calls: [event.call], at: event.call.at };
  const { text, sentBack, human = true, at = 0 } = event;
  if (event.type === "turn-end") return { ...details, type: "turn-end", text, sentBack, at };
  // What a subagent is told comes from its parent, not from the user.
  return { ...details, type: "prompt", text: text ?? "", human: human && subagent === undefined, at };
}
