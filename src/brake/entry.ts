import type { Limit } from "./budget/limits";
import type { Spending } from "./budget/spend";
import type { RedFlag } from "./computer-use/desktop";
import type { Remark } from "./classify/remark";
import type { Step } from "./classify/step";
import type { Evidence, Hint } from "./verdict";

/** What the sessions of one `brake run` are held to. */
export interface RunTerms {
  id: string;
  /** Those of `--budget`, and those that its project had when it began. */
  limits: Limit[];
  /** At a stop, the agent is held for an answer and not ended. */
  waits: boolean;
  /** The ids of the runs around it, which pay for it too. */
  within?: string[] | undefined;
}

/** Who a session belongs to and where it runs. */
export interface Origin {
  agent: string;
  session: string;
  cwd?: string | undefined;
  /** The main agent's own record of the session. */
  transcript?: string | undefined;
  /** The recurring job that the session is a run of. */
  job?: string | undefined;
  /** Tells jobs of one name apart. Where it is absent, the name stands for it. */
  jobId?: string | undefined;
  run?: RunTerms | undefined;
  /** False for a session that we only watch, in a terminal. */
  canHold?: boolean | undefined;
  /** Identifies the chat that the session answers in, or that its job reports to. */
  chat?: string | undefined;
  /** The agent's process. The id means something only to a reader with the same `scope`. */
  process?: { pid: number; scope: string } | undefined;
}

export interface Stop extends Evidence {
  id: string;
  at: number;
  subagent?: string | undefined;
  /** The job's name, if this stop was carried over from an earlier run of that job. */
  parked?: string | undefined;
}

/** `lifted`: the limit that the stop was about has changed, or has room again. */
export type Closure = "answer" | "continue" | "halt" | "prompt" | "reset" | "pause" | "expired" | "lifted";

export interface OpenStop extends Stop {
  /** The agent is no longer held: its turn was ended. */
  turnEnded?: boolean;
}

export interface ClosedStop extends OpenStop {
  how: Closure;
  closedAt: number;
  /** The id of the entry that closed it. */
  entry: string;
  /** The user's answer, redacted. */
  text?: string | undefined;
}

/** What a line of a session's log says. */
export type Fact =
  | { type: "origin"; origin: Origin }
  | { type: "call"; step: Step }
  /** The outcome of a call whose result is reported later. */
  | { type: "outcome"; callId: string; cancelled: boolean }
  /** Something that a person wrote to the agent. */
  | { type: "prompt"; text: string; remark?: Remark | undefined }
  /** A prompt that no person wrote, such as a goal's or a heartbeat's. */
  | { type: "wake"; remark: Remark; bot?: boolean | undefined }
  /** A call that is about to start subagents. */
  | { type: "delegate"; step: Step }
  /** `sentBack`: the turn had ended before, and a hook sent the agent back to work. `reply` is absent where we only infer that the turn is over. */
  | { type: "turn-end"; sentBack?: boolean | undefined; reply?: { remark?: Remark | undefined } }
  /** A call that we refused, for whatever reason. */
  | { type: "refused-call"; step: Step }
  | ({ type: "spend" } & Spending)
  /** This run of a job has been let through. */
  | { type: "admit" }
  | { type: "end" }
  | { type: "hint"; hint: Hint; subagent?: string | undefined; injected: boolean }
  | { type: "stop"; stop: Stop }
  /** Nobody answered in time, so the agent was told to end its turn. */
  | { type: "release"; stop: string }
  /** `small`: the user granted only a small step of a budget. `late`: the stop had expired with its session. */
  | {
      type: "close";
      stop: string;
      how: Closure;
      small?: boolean | undefined;
      text?: string | undefined;
      late?: boolean | undefined;
    }
  /** A hook has taken, for its reply, the answer in the `close` entry with this id. */
  | { type: "offer"; answer: string; hook: Origin["process"]; subagent: string | undefined; batch: string | undefined }
  /** That reply has been printed; or its hook died before that; or a model has since responded. */
  | { type: "deliver" | "recall" | "heard"; answer: string }
  /** The gate let a call through, despite a finding. */
  | { type: "flag"; rule: string; action: string; key?: string }
  /**
   * `text` is kept for a later event that reaches the model, and `said` has since been delivered. `instructions` says
   * whether the model still lacks them. With none of the three, all that was kept has been delivered.
   */
  | { type: "postpone"; text?: string; said?: string; instructions?: boolean }
  /** `key` is that of the gate's objection. */
  | { type: "refuse"; rule: string; action: string; key?: string; flag?: RedFlag; subagent?: string | undefined }
  /** Clears the streaks that are shown under this name, or all of them. */
  | { type: "reset"; action?: string | undefined }
  /** With `all`, the pause is stored in a file for all sessions, and this entry only closes this session's stops. */
  | { type: "pause"; until: number; all?: boolean };

/** `v` is the format's version and `by` ours. */
export type Entry = Fact & { v: number; id: string; at: number; by: string };
