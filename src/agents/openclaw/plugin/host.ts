import type { JsonObject } from "../../../system/json";

// As much of OpenClaw's plugin interface as we use.

/** A `sessionKey` names a chat for good. Its `sessionId` changes with each new session there. */
export interface InChat {
  sessionKey?: string;
  agentId?: string;
}

export interface Run extends InChat {
  sessionId?: string;
  runId?: string;
  workspaceDir?: string;
  /** Such as `user`, `cron` or `heartbeat`. */
  trigger?: string;
  jobId?: string;
  /** The messaging service. OpenClaw's own interfaces are `webchat`. */
  messageProvider?: string;
  inputProvenance?: { kind: string; sourceSessionKey?: string };
}

export interface Result {
  content: unknown[];
  /** Ends the turn, if every result of the batch has it. */
  terminate?: boolean;
}

export interface Finished {
  toolCallId: string;
  toolName: string;
  args: unknown;
  isError?: boolean;
  result: Result;
}

export interface Ended {
  toolCallId: string;
  toolName: string;
  params: unknown;
  result?: unknown;
  error?: string;
}

export interface Handled {
  handled: true;
  reply?: { text: string };
}

type Hook<Event, Context, Reply = void> = (event: Event, context: Context) => Promise<Reply | undefined> | undefined;

export interface Hooks {
  /** Can take the place of the whole turn. */
  before_agent_reply: Hook<{ cleanedBody: string }, Run, Handled>;
  before_prompt_build: Hook<{ prompt: string }, Run, { prependContext?: string; appendSystemContext?: string }>;
  /** It must not be asynchronous. */
  before_message_write: (event: { message: JsonObject }, context: InChat) => undefined;
  model_call_started: Hook<InChat, unknown>;
  /** A throw or a timeout blocks the call. */
  before_tool_call: Hook<
    { toolName: string; params: unknown },
    InChat & { abortSignal?: AbortSignal },
    { block: true; blockReason: string }
  >;
  /** OpenClaw does not wait for it. */
  after_tool_call: Hook<Ended, InChat>;
  resolve_exec_env: Hook<InChat, unknown, Record<string, string>>;
  message_received: Hook<{ content: string }, InChat>;
  subagent_spawned: Hook<{ childSessionKey: string }, { requesterSessionKey?: string }>;
  agent_end: Hook<unknown, Run>;
  session_end: Hook<{ sessionId: string }, unknown>;
}

export interface Transcripts {
  /** Adds a message that the chat's readers see. */
  appendAssistantMirrorMessageByIdentity(
    message: Record<"agentId" | "sessionKey" | "sessionId", string | undefined> & { text: string },
  ): Promise<unknown>;
}

export interface Api {
  on<Name extends keyof Hooks>(name: Name, hook: Hooks[Name], options?: { timeoutMs: number }): void;
  /** It is awaited after each tool that ran. A throw loses the tool's output. */
  registerAgentToolResultMiddleware(
    middleware: (event: Finished, context: InChat) => Promise<{ result: Result } | undefined>,
    options: { runtimes: string[] },
  ): void;
  /** Only the Gateway starts a service. */
  registerService(service: { id: string; start(): void; stop(): void }): void;
  registerCommand(command: {
    name: string;
    description: string;
    acceptsArgs: boolean;
    requireAuth: boolean;
    handler(context: InChat & { args?: string }): Promise<{ text: string }>;
  }): void;
  runtime: {
    /** Starts a turn in any session. Only the Gateway can. */
    subagent: { run(turn: { sessionKey: string; message: string; deliver: boolean }): Promise<unknown> };
  };
}
