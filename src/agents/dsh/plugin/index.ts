// Runs inside DeepSeek Harness.
import { randomUUID } from "node:crypto";
import { Bridge } from "../../kit/plugin-bridge";
import { Conversation, endAll } from "../../kit/plugin-conversation";
import { textOf, dshMessageUsage } from "../messages";
import type { Chunks, ModelRequest, Context, Message, Session, SessionEvent, Step, StepDecision } from "./host";

export const name = "agent-brake";

/** From this format of sessions on, a plugin's messages need a kind of their own. Older ones allow only `plugin`. */
const OWN_KIND_FROM = 4;

class DshConversation extends Conversation {
  /** The model's latest response. */
  response?: { id: string | undefined; text: string };
}

function note({ header }: Session, text: string): Message {
  const hasOwnKind = (header.version ?? 0) >= OWN_KIND_FROM;
  const source = hasOwnKind ? { kind: `plugin:${name}` } : { kind: "plugin", plugin: name };
  return { id: randomUUID(), role: "user", content: [{ type: "text", text }], source };
}

function isFromUser({ source }: Message): boolean {
  return source.kind === "user";
}

export function apply(ctx: Context): void {
  const bridge = new Bridge((text) => process.stderr.write(`${text}\n`));
  const conversations = new Map<string, DshConversation>();

  function conversationOf({ header: { id, cwd, origin, parentSession } }: Session): DshConversation {
    // A session that the user has forked has a parent too.
    const parent = origin === "subagent" ? parentSession : undefined;
    const session = parent ? (conversations.get(parent)?.caller.session ?? parent) : id;
    const caller = { session, subagent: parent && id, cwd };
    const conversation = conversations.get(id) ?? new DshConversation(caller, bridge);
    conversations.set(id, conversation);
    return conversation;
  }

  /** Reports the prompt and the last step's calls, and then hints, holds or ends the turn. */
  async function beforeStep({ agent, messages, signal }: Step, entering: Message[]): Promise<StepDecision> {
    const conversation = conversationOf(agent.session);
    const prompts = messages.filter(isFromUser).map(({ content }) => textOf(content));
    if (prompts.length > 0) await conversation.prompt(prompts.join("\n"));
    const { context, halt } = await conversation.step(signal);
    if (halt) return { kind: "reject" };
    return { kind: "enter", messages: context ? [...entering, note(agent.session, context)] : entering };
  }

  async function observe(session: Session, { type, data }: SessionEvent): Promise<void> {
    if (type === "compaction/summary") conversationOf(session).instructed = false;
    const usage = type === "assistant/message" || type === "compaction/summary" ? dshMessageUsage(data) : undefined;
    if (usage) bridge.spent(conversationOf(session).caller, usage);
    if (type === "assistant/message")
      conversationOf(session).response = { id: data.message?.id, text: textOf(data.message?.content) };
    if (type === "turn/end" && data.reason?.kind !== "completed") await conversationOf(session).endTurn();
  }

  /** The request for a session's title is the only one whose usage no event of the session has. */
  async function* countingTitle({ model, sessionId = "" }: ModelRequest, chunks: Chunks): Chunks {
    for await (const chunk of chunks) {
      const usage = chunk.type === "usage" ? dshMessageUsage({ model, usage: chunk.usage }) : undefined;
      if (usage) bridge.spent(conversations.get(sessionId)?.caller ?? { session: sessionId }, usage);
      yield chunk;
    }
  }

  ctx.on("llm/stream", (request, next) =>
    request.purpose === "session-title" ? countingTitle(request, next()) : next(),
  );

  ctx.on("agent/pre-step", async (step, next) => {
    const decision = await next();
    if (decision.kind !== "enter") return decision;
    return { ...decision, ...(await bridge.guarded(() => beforeStep(step, decision.messages))) };
  });

  ctx.on("tools/pre-execute", async ({ agent, name: tool, arguments: args, signal }, next) => {
    const reason = await bridge.guarded(() => agent && conversationOf(agent.session).refusalOf(tool, args, signal));
    return reason ? { kind: "deny", reason } : next();
  });

  ctx.on("tools/result", ({ agent, name: tool, arguments: args }, { isError, content, value }) =>
    bridge.guarded(() => {
      if (!agent) return;
      const conversation = conversationOf(agent.session);
      const { response } = conversation;
      const result = { isError, content: [{ type: "text", text: textOf(content) }], exitCode: value?.exitCode };
      conversation.finished({
        name: tool,
        arguments: args,
        ...result,
        at: Date.now(),
        response: response?.id,
      });
    }),
  );

  ctx.on("session/event", (session, event) => bridge.guarded(() => observe(session, event)));

  ctx.on("agent/turn-stopping", ({ agent }) =>
    bridge.guarded(async () => {
      const { caller, response } = conversationOf(agent.session);
      if (caller.subagent) return;
      const { context } = await bridge.ask(caller, { type: "turn-end", text: response?.text, mute: false });
      if (context) agent.steer(note(agent.session, context));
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
    return endAll(bridge, all);
  });
}
