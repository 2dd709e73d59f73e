import type { ModelUsage } from "../../brake/budget/spend";
import type { Call } from "../../brake/call";
import { isAnswered } from "../kit/tools";

/** One thing that happened in a recorded session. `step` is the number that results refer to it by. */
export type TraceEvent = {
  step?: number | undefined;
  subagent?: string | undefined;
  usage?: ModelUsage[] | undefined;
} & (
  | { type: "call"; call: Call }
  /** `text` is what the user wrote, or the agent's closing words. With `sentBack`, only a hook can have made it go on since its last turn's end. */
  | {
      type: "prompt" | "turn-end";
      text: string | undefined;
      sentBack?: boolean;
      /** The turn ended because the model could not be asked. */
      error?: ModelError | undefined;
      human?: boolean | undefined;
      at?: number | undefined;
    }
);

/** A finished call as an event. A question that the user has answered counts as their prompt. */
export function eventOfCall(call: Call, subagent: string | undefined): TraceEvent {
  return isAnswered(call) ? { subagent, type: "prompt", text: undefined } : { subagent, type: "call", call };
}

export interface ModelError {
  message: string;
  at: number;
}
