import { randomUUID } from "node:crypto";
import type { JsonObject } from "../../../system/json";
import { keep } from "../../history/history";
import { Conversation } from "../../kit/plugin-conversation";
import type { PluginReply } from "../../kit/plugin-protocol";
import { blocksOf, openclawMessageUsage, resultOf } from "../messages";
import { isExec, LateReports } from "./exec";
import type { Ended, Finished, Result, Run } from "./host";

/** OpenClaw resolves this for its plugins. It is a constant, so that our bundler leaves it alone. */
const HARNESS = "openclaw/plugin-sdk/agent-harness-runtime";

/** A session of OpenClaw's, or one run of a job. */
export class OpenClawConversation extends Conversation {
  /** Our instructions, which go into the system prompt of every turn. */
  standingText: string | undefined;
  /** The turn that is running, or that ran last. */
  run: Run = {};
  /** Why we have ended this turn, for a person. */
  notice: string | undefined;
  /** Aborts when OpenClaw gives the turn up. */
  signal: AbortSignal | undefined;
  /** How many of the turn's hooks are waiting for a reply. */
  waiting = 0;
  override instructed = true;

  /** Stands for the model's latest response. */
  private response = "";
  /** The calls of the latest response that have not finished. */
  private readonly pending = new Set<unknown>();
  /** By a call's id, the response that made it. A call that is not awaited may be reported after the next response. */
  private readonly responses = new Map<string, string>();
  private readonly reported = new Set<unknown>();
  private readonly late = isExec() ? new LateReports() : undefined;

  /** Nobody in a messaging service would see why the agent waits, so there a stop ends the turn at once. */
  private get mayHold(): boolean {
    return (this.run.messageProvider ?? "webchat") === "webchat";
  }

  get isHeld(): boolean {
    return this.waiting > 0 && this.bridge.isHolding(this.caller);
  }

  /** Reports a turn's prompt. With `mayEnd`, it returns why the turn must not begin, if it must not. */
  async begin(text: string, machine: boolean, mayEnd: boolean): Promise<string | undefined> {
    const { bridge, caller } = this;
    if (!caller.subagent) this.standingText ??= (await bridge.ask(caller, { type: "start" })).context;
    const event = { type: "prompt", text, machine, can: { endTurn: mayEnd } } as const;
    return this.keep(await bridge.ask(caller, event)).notice;
  }

  /** What the model is told along with the prompt. */
  opening(run: Run): string {
    this.run = run;
    this.notice = undefined;
    this.signal = undefined;
    return this.takeUnsaid();
  }

  responded(message: JsonObject): void {
    const usage = openclawMessageUsage(message);
    if (usage) this.bridge.spent(this.caller, usage);
    const ids = blocksOf(message.content, "toolCall").map(({ id }) => String(id));
    for (const id of ids) {
      this.pending.add(id);
      keep(this.responses, id, this.response);
    }
    this.late?.expect(ids);
  }

  async beforeModel(): Promise<void> {
    this.response = randomUUID();
    this.pending.clear();
    // Not every result of the batch has ended the turn.
    if (this.notice !== undefined) await this.abort();
  }

  async beforeTool(tool: string, args: unknown, signal: AbortSignal | undefined): Promise<string | undefined> {
    this.signal = signal;
    await this.late?.ofEarlierResponses;
    // Under `agent exec` nothing of ours reaches the model in mid-turn, so there is no answer to wait for.
    const can = isExec() ? { hold: false, reachModel: false } : { hold: this.mayHold };
    return this.whileWaiting(this.refusalOf(tool, args, signal, can));
  }

  /** Reports a call that ran, and then hints, holds or ends the turn through its result. */
  async afterTool({ toolCallId, toolName, args, isError, result }: Finished): Promise<Result> {
    this.reported.add(toolCallId);
    this.late?.arrived(toolCallId);
    this.finished({ name: toolName, args, ...resultOf(result, isError), response: this.response });
    const { context, halt } = await this.stepped({ hold: this.mayHold });
    this.pending.delete(toolCallId);
    const text = halt ?? context;
    const content = text ? [...result.content, { type: "text", text }] : result.content;
    return { ...result, content, ...(this.notice !== undefined && { terminate: true }) };
  }

  /**
   * A call that no middleware has seen: one that was blocked, invalid or of an unknown tool, and any under `agent exec`.
   * The model is asked again meanwhile.
   */
  async afterUnawaited({ toolCallId: id, toolName: name, params: args, result, error }: Ended): Promise<void> {
    // A tool that another one calls is reported too, and its caller's result says it all.
    const isNested = this.pending.size > 0 && !this.responses.has(id);
    if (this.reported.delete(id) || isNested) return;
    const response = this.responses.get(id) ?? this.response;
    this.finished({ name, args, ...resultOf(result, !isExec() || error !== undefined), response });
    const { context, halt } = await this.stepped({ hold: false, reachModel: false });
    this.keep({ ...(context && { context }) });
    this.late?.arrived(id);
    if (halt) await this.abort();
  }

  /** Ends a held turn in good order, and leaves its stop open. */
  release(): void {
    this.notice = "";
    this.abandon();
  }

  private async stepped(can: { hold: boolean; reachModel?: boolean }): Promise<PluginReply> {
    const reply = await this.whileWaiting(this.step(this.signal, can));
    if (reply.halt) this.notice = reply.notice ?? "";
    return reply;
  }

  private whileWaiting<Reply>(reply: Promise<Reply>): Promise<Reply> {
    this.waiting++;
    return reply.finally(() => this.waiting--);
  }

  private async abort(): Promise<void> {
    const { runId, sessionId } = this.run;
    const harness = (await import(HARNESS)) as { abortAgentHarnessRun(sessionId: string | undefined): unknown };
    if (this.run.runId === runId) harness.abortAgentHarnessRun(sessionId);
  }
}
