// Runs inside DeepSeek Harness.
import { randomUUID } from "node:crypto";
import { tokensOf } from "../../../brake/budget/spend";
import { Bridge, type Sender } from "../../kit/plugin-bridge";
import { textOf, dshMessageUsage } from "../messages";
import type { Context, Execution, Message, Session, SessionEvent, Step, StepDecision } from "./host";

export const name = "agent-brake";

/** What the plugin remembers of one session. A subagent has one of its own. */
interface Conversation {
  caller: Sender;
  instructed: boolean;
  /** The model's latest response. */
  response?: { id: string | undefined; text: string; tokens: number | undefined };
  /** Since the model was last asked. */
  calls: unknown[];
  unsaid: (string | undefined)[];
  /** Set while a step waits for the hook, which must not keep the plugin from being unloaded. */
  waiting?: AbortController | undefined;
}

function note(text: string): Message {
  return {
    id: randomUUID(),
    role: "user",
    content: [{ type: "text", text }],
    source: { kind: "plugin", plugin: name },
  };
}

function isFromUser({ source }: Message): boolean {
  return source.kind === "user";
}

export function apply(ctx: Context): void {
  const bridge = new Bridge("dsh", (text) => process.stderr.write(`${text}\n`));
  const conversations = new Map<string, Conversation>();

  function conversationOf({ header: { id, cwd, origin, parentSession } }: Session): Conversation {
    // A session that the user has forked has a parent too.
    const parent = origin === "subagent" ? parentSession : undefined;
    const session = parent ? (conversations.get(parent)?.caller.session ?? parent) : id;
    const caller = { session, subagent: parent && id, cwd };
    const conversation = conversations.get(id) ?? { caller, instructed: false, calls: [], unsaid: [] };
    conversations.set(id, conversation);
    return conversation;
  }

  /** Reports the prompt and the last step's calls, and then hints, holds or ends the turn. */
  async function beforeStep({ agent, messages, signal }: Step, entering: Message[]): Promise<StepDecision> {
    const conversation = conversationOf(agent.session);
    const { caller, unsaid } = conversation;
    const prompts = caller.subagent ? [] : messages.filter(isFromUser);
    if (prompts.length > 0) {
      const text = prompts.map(({ content }) => textOf(content)).join("\n");
      unsaid.push((await bridge.ask(caller, { type: "prompt", text })).context);
    }

    const waiting = (conversation.waiting = new AbortController());
    const uninstructed = !conversation.instructed && !caller.subagent;
    const step = { type: "step", calls: conversation.calls.splice(0), uninstructed } as const;
    const { context, halt, notice } = await bridge.ask(caller, step, AbortSignal.any([signal, waiting.signal]));
    conversation.waiting = undefined;
    if (context ?? halt) conversation.instructed = true;
    if (halt && !caller.subagent) bridge.tell(notice);
    if (halt) return { kind: "reject" };
    const text = [...unsaid.splice(0), context].filter(Boolean).join("\n\n");
    return { kind: "enter", messages: text ? [...entering, note(text)] : entering };
  }

  async function refusalOf({ agent, name: tool, arguments: args, signal }: Execution): Promise<string | undefined> {
    if (!agent) return undefined;
    const { caller, unsaid } = conversationOf(agent.session);
    const reply = await bridge.ask(caller, { type: "before-tool", tool_name: tool, tool_input: args }, signal);
    unsaid.push(reply.context);
    return reply.refuse;
  }

  async function observe(session: Session, { type, data }: SessionEvent): Promise<void> {
    if (type === "compaction/summary") conversationOf(session).instructed = false;
    if (type === "assistant/message") {
      const conversation = conversationOf(session);
      const usage = dshMessageUsage(data);
      if (usage) bridge.spent(conversation.caller, usage);
      const tokens = usage && tokensOf(usage);
      conversation.response = { id: data.message?.id, text: textOf(data.message?.content), tokens };
    }
    if (type === "turn/end" && data.reason?.kind !== "completed") {
      const { caller, calls } = conversationOf(session);
      // The calls of a turn that was cut short belong to no later one.
      calls.length = 0;
      if (!caller.subagent) await bridge.ask(caller, { type: "turn-end", mute: true });
    }
  }

  ctx.on("agent/pre-step", async (step, next) => {
    const decision = await next();
    if (decision.kind !== "enter") return decision;
    return { ...decision, ...(await bridge.guarded(() => beforeStep(step, decision.messages))) };
  });

  ctx.on("tools/pre-execute", async (execution, next) => {
    const reason = await bridge.guarded(() => refusalOf(execution));
    return reason ? { kind: "deny", reason } : next();
  });

  ctx.on("tools/result", ({ agent, name: tool, arguments: args }, { isError, content, value }) =>
    bridge.guarded(() => {
      if (!agent) return;
      const { calls, response } = conversationOf(agent.session);
      const result = { isError, content: [{ type: "text", text: textOf(content) }], exitCode: value?.exitCode };
      calls.push({
        name: tool,
        arguments: args,
        ...result,
        at: Date.now(),
        response: response?.id,
        tokens: response?.tokens,
      });
    }),
  );

  ctx.on("session/event", (session, event) => bridge.guarded(() => observe(session, event)));

  ctx.on("agent/turn-stopping", ({ agent }) =>
    bridge.guarded(async () => {
      const { caller, response } = conversationOf(agent.session);
      if (caller.subagent) return;
      const { context } = await bridge.ask(caller, { type: "turn-end", text: response?.text, mute: false });
      if (context) agent.steer(note(context));
    }),
  );

  ctx.on("agent/disposed", ({ agent }) =>
    bridge.guarded(async () => {
      const { id } = agent.session.header;
      const caller = conversations.get(id)?.caller;
      conversations.delete(id);
      if (caller && !caller.subagent) await bridge.ask(caller, { type: "end" });
    }),
  );

  ctx.effect(() => () => {
    const all = [...conversations.values()];
    conversations.clear();
    for (const { waiting } of all) waiting?.abort();
    return bridge.end(all.map(({ caller }) => caller).filter(({ subagent }) => !subagent));
  });
}
