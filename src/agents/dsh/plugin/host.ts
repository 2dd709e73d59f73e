// As much of DeepSeek Harness' plugin interface as we use.

export interface Message {
  id: string;
  role: "user";
  content: { type: string; text?: string }[];
  source: { kind: string; plugin?: string };
}

export interface Session {
  /** `version` is that of the format in which the session is stored. */
  header: { id: string; version?: number; cwd?: string; origin?: string; parentSession?: string };
}

export interface Agent {
  session: Session;
  /** Has the agent take another step, with this message. */
  steer(message: Message): void;
}

export interface Execution {
  name: string;
  arguments: unknown;
  /** Absent for a call that no agent made. */
  agent?: Agent;
  signal: AbortSignal;
}

export interface Result {
  isError: boolean;
  content: unknown;
  value?: { exitCode?: unknown } | null;
}

export interface SessionEvent {
  type: string;
  data: { message?: { id: string; content: unknown }; reason?: { kind: string } | null };
}

export interface Step {
  agent: Agent;
  /** What has arrived for the agent since its last step. */
  messages: Message[];
  signal: AbortSignal;
}

export type StepDecision = { kind: "enter"; messages: Message[] } | { kind: "reject" };

export interface ModelRequest {
  model?: string;
  sessionId?: string;
  /** Set for a request that is no step of the agent's. */
  purpose?: string;
}

/** A piece of a response. The one of the type `usage` has its counts. */
export type Chunks = AsyncIterable<{ type?: string; usage?: unknown }>;

interface Events {
  "llm/stream": (request: ModelRequest, next: () => Chunks) => Chunks;
  "agent/pre-step": (step: Step, next: () => Promise<StepDecision>) => Promise<StepDecision>;
  "agent/turn-stopping": (turn: { agent: Agent }) => unknown;
  "agent/disposed": (disposal: { agent: Agent }) => unknown;
  "tools/pre-execute": (execution: Execution, next: () => Promise<unknown>) => Promise<unknown>;
  "tools/result": (execution: Execution, result: Result) => unknown;
  "session/event": (session: Session, event: SessionEvent) => unknown;
}

export interface Context {
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): void;
  /** What `start` returns is run when the plugin is unloaded. */
  effect(start: () => () => Promise<void>): void;
}
