import type { Powers } from "../adapter";
import type { Bridge } from "./plugin-bridge";
import type { PluginReply, Sender } from "./plugin-protocol";

/** What a plugin remembers of one of its agent's sessions, and the events that it sends. A subagent has its own. */
export class Conversation {
  /** The model has had our instructions, and has not lost them to compaction. */
  instructed = false;
  /** Finished calls that no event has reported yet. */
  protected calls: unknown[] = [];
  /** Texts that wait for the next request to the model. */
  private readonly unsaid: string[] = [];
  private turn = new AbortController();

  constructor(
    readonly caller: Sender,
    protected readonly bridge: Bridge,
  ) {}

  finished(call: unknown): void {
    this.calls.push(call);
  }

  /** What a subagent is told comes from no person, and starts no turn. */
  async prompt(text: string): Promise<void> {
    if (!this.caller.subagent) this.keep(await this.bridge.ask(this.caller, { type: "prompt", text }));
  }

  /** Why the call must not run, if it must not. This may hold the agent. */
  async refusalOf(tool: string, args: unknown, signal?: AbortSignal, can?: Powers): Promise<string | undefined> {
    const event = { type: "before-tool", can, tool_name: tool, tool_input: args } as const;
    return this.keep(await this.bridge.ask(this.caller, event, this.until(signal))).refuse;
  }

  /** Reports the finished calls, and may hold the agent. Unless the turn must end, `context` is all that the model is due. */
  async step(signal?: AbortSignal, can?: Powers): Promise<PluginReply> {
    const uninstructed = !this.instructed && !this.caller.subagent;
    const event = { type: "step", can, calls: this.calls.splice(0), uninstructed } as const;
    const reply = await this.bridge.ask(this.caller, event, this.until(signal));
    if (reply.context ?? reply.halt) this.instructed = true;
    if (!reply.halt) return { context: this.takeUnsaid(reply.context) };
    if (!this.caller.subagent) this.bridge.tell(reply.notice);
    return reply;
  }

  /** Ends the hooks that wait. The calls of a turn that was cut short belong to no later one. */
  abandon(): void {
    this.turn.abort();
    this.turn = new AbortController();
    this.calls = [];
  }

  /** For a turn that is over, whatever we would say. */
  async endTurn(): Promise<void> {
    this.abandon();
    if (!this.caller.subagent) await this.bridge.ask(this.caller, { type: "turn-end", mute: true });
  }

  protected keep(reply: PluginReply): PluginReply {
    if (reply.context) this.unsaid.push(reply.context);
    return reply;
  }

  protected takeUnsaid(more?: string): string {
    return [...this.unsaid.splice(0), more].filter(Boolean).join("\n\n");
  }

  /** A hold ends with the turn, or when the agent gives up on this step. */
  private until(signal: AbortSignal | undefined): AbortSignal {
    return signal ? AbortSignal.any([signal, this.turn.signal]) : this.turn.signal;
  }
}

/** For a plugin that is being unloaded. */
export function endAll(bridge: Bridge, conversations: Conversation[]): Promise<void> {
  for (const conversation of conversations) conversation.abandon();
  return bridge.end(conversations.map(({ caller }) => caller).filter(({ subagent }) => !subagent));
}
