import type { JsonObject } from "../../../system/json";

// As much of OpenCode 1's plugin interface as we use.

export interface Part extends JsonObject {
  type: string;
  text?: string;
  /** OpenCode or a plugin wrote it, and no person. */
  synthetic?: boolean;
  tool?: string;
  state?: object;
}

export interface Info {
  id: string;
  sessionID: string;
  role: "user" | "assistant";
  time: { created: number; completed?: number };
}

export interface Message {
  info: Info;
  parts: Part[];
}

interface InSession {
  sessionID: string;
}

export interface Client {
  session: {
    get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
    abort(request: { path: { id: string } }): Promise<unknown>;
  };
  tui: { showToast(request: { body: { message: string; variant: "warning"; duration: number } }): Promise<unknown> };
}

export interface Hooks {
  event(input: { event: { type: string; properties: Partial<InSession> & { info?: Info } } }): Promise<void>;
  "chat.message"(input: InSession, output: { parts: Part[] }): Promise<void>;
  /** A throw refuses the call. */
  "tool.execute.before"(input: InSession & { tool: string }, output: { args: unknown }): Promise<void>;
  "shell.env"(input: Partial<InSession>, output: { env: Record<string, string> }): Promise<void>;
  "experimental.session.compacting"(input: InSession): Promise<void>;
  /** Before each request to the model, with a fresh copy of the conversation. */
  "experimental.chat.messages.transform"(input: unknown, output: { messages: Message[] }): Promise<void>;
  dispose(): Promise<void>;
}
