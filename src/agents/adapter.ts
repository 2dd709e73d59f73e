import type { ReportedUsage } from "../brake/budget/spend";
import type { Call } from "../brake/call";
import type { Origin } from "../brake/entry";
import type { Home } from "../store/settings/home";
import type { JsonObject } from "../system/json";

/** A call as a hook reports it. With an `id`, an `outcome` event for it may have come before. */
export type ReportedCall = Call & { id?: string | undefined };

/** The text that an agent puts into every request by itself. `ownTexts` are the user's, to go with the instructions. */
export interface Standing {
  maxLength: number;
  ownTexts: string[];
}

export type Moment =
  /** The session starts, resumes, or has been compacted. What its `standing` text holds is not said again. */
  | { type: "start"; ownTexts?: string[]; standing?: Standing | undefined }
  /** The agent is putting its system prompt together. */
  | ({ type: "standing-text" } & Standing)
  /** `bot` says that a chat marks the sender as one. Its words may change while it says nothing. */
  | { type: "prompt"; text: string; human: boolean; bot?: boolean | undefined }
  | {
      type: "before-call";
      call: Pick<Call, "tool" | "name" | "input" | "gui">;
      /** It is the agent's own way to ask the user, which only a budget's stop refuses. */
      asksUser: boolean;
      /** Its arguments, as the agent gave them. */
      args?: unknown;
      /** The agent can be held nowhere else, so the model chose this call unaware of the stop. An answer refuses it. */
      chosenBeforeAnswer?: boolean;
    }
  /** A call failed, and will be reported with the rest of its batch. */
  | { type: "outcome"; callId: string; cancelled: boolean }
  /** Calls have finished, and the model is next. With none, the model is about to be asked. */
  | { type: "batch"; calls: ReportedCall[]; userReply?: string | undefined }
  | {
      type: "turn-end";
      /** The agent's closing words, where the hook has them. */
      text?: string | undefined;
      /** The turn had ended before, and a hook sent the agent back to work. */
      sentBack?: boolean | undefined;
    }
  | { type: "end" };

/** What the reply to an event can do. An agent's description says this for each of its events. */
export interface Powers {
  /** Keep the agent waiting, at no cost, while the user decides. */
  hold?: boolean;
  /** End the turn, so that the model is not asked again. */
  endTurn?: boolean;
  /** Refuse the coming call because of a stop. The gate can refuse any call, with or without this. */
  refuse?: boolean;
  /**
   * No later event of this agent is sure to end its turn. If it goes on calling after a refusal, or starts further
   * turns, it is interrupted, or else held here for as long as the stop stands.
   */
  lastResort?: boolean;
  /** Give the model text. At a turn's end, text sends the agent back to work. */
  reachModel?: boolean;
}

/** What goes into a session's log, whether it comes from a hook, a terminal or a trace. */
export type Happening = Moment & {
  can: Powers;
  subagent?: string | undefined;
  /** It comes from work beside the conversation, such as a review: only the gate and the budget have a say in it. */
  background?: boolean | undefined;
  /** When it happened, if not just now. It is 0 where a trace does not say. */
  at?: number | undefined;
  /** The responses since the last event, each reported once, where no transcript has them. */
  usage?: ReportedUsage[] | undefined;
  /** Earlier failures for which the agent ran no hook. Several events may report the same one. */
  missed?: ReportedCall[] | undefined;
};

/** One hook payload, in our words. */
export type AgentEvent = Happening & {
  origin: Origin;
  /** Tells the person at the agent that it is held, where the agent itself shows nothing. */
  onHeld?: ((notice: string) => void) | undefined;
  /** The agent waits for this hook only so long, so a hold must end by this time. */
  holdUntil?: number | undefined;
  /** The person at the agent can type `/brake` there. */
  hasSlashCommand?: boolean | undefined;
  /** The model has not had our instructions, or has lost them to compaction. */
  uninstructed?: boolean | undefined;
  /** Asked after a hold: the agent no longer waits for this hook, so an answer is left to a later one. */
  abandoned?: (() => boolean) | undefined;
  /** Ends a headless agent's process, and returns whether it did. */
  interrupt?: (() => boolean) | undefined;
  /** Runs once all that follows from the event is in the log. */
  onHandled?: ((reply: Reply) => void) | undefined;
};

export interface Reply {
  /** Text for the model. */
  context?: string | undefined;
  /** The call must not run, for this reason. */
  refuse?: string | undefined;
  /** The turn must end, for this reason, even if another hook sends the agent back. */
  endTurn?: string | undefined;
  /** Why the agent is stopped, in words for a person. */
  notice?: string | undefined;
  /** The notice is about an earlier run's stop, which the person has been told of. */
  isOldNews?: boolean | undefined;
}

/** One of an agent's events, as far as that decides how its hook is installed. */
export interface EventTerms {
  can: Powers;
  /** It comes before a call, so the launcher may skip it when nothing waits and the call is of no interest. */
  gate?: true;
  /** The most that the agent allows this hook, whatever time we ask for. */
  seconds?: number;
}

/** Translates between an agent's hook protocol and ours. It is in the hook's bundle, so it stays small. */
export interface Adapter {
  /** By the agent's name for each event that we hook. The first gets our instructions, so the doctor sends that one. */
  events: Readonly<Record<string, EventTerms>>;
  /** The key of a tool call's arguments in a payload. */
  argumentsKey: string;
  /** With one of these texts in its payload, the hook before a tool call is never skipped. */
  alwaysRunsFor?: string[];
  /** Brings up to date what the agent reads of ours without a hook, after an install or an uninstall. */
  refreshFiles?(home: Home): void;
  /** Runs for every payload, even while the brake is switched off. */
  prepare?(payload: JsonObject, home: Home): void;
  /** Undefined for a payload that is of no interest. Throws for one that makes no sense. */
  read(payload: JsonObject, home: Home): AgentEvent | undefined;
  /** Undefined when there is nothing to say. */
  write(reply: Reply, payload: JsonObject, home: Home): JsonObject | undefined;
}
