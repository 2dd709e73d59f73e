// Runs inside OpenCode, which takes each export of a plugin's file for a plugin.
import { Bridge } from "../../kit/plugin-bridge";
import { SESSION_VARIABLE } from "../variables";
import { Conversation } from "./conversation";
import type { Client, Hooks, Message } from "./host";

const TOAST_MS = 30_000;

export function AgentBrake({ client, directory }: { client: Client; directory: string }): Promise<Hooks> {
  const bridge = new Bridge("opencode", (message) => {
    // In the terminal interface, stderr would write over the screen.
    if (process.argv.includes("run")) process.stderr.write(`${message}\n`);
    else client.tui.showToast({ body: { message, variant: "warning", duration: TOAST_MS } }).catch(() => undefined);
  });
  const conversations = new Map<string, Promise<Conversation>>();

  async function open(id: string): Promise<Conversation> {
    const parent = (await bridge.guarded(() => client.session.get({ path: { id } })))?.data?.parentID;
    const session = parent ? (await conversationOf(parent)).caller.session : id;
    return new Conversation({ session, subagent: parent && id, cwd: directory }, bridge);
  }

  function conversationOf(id: string): Promise<Conversation> {
    const conversation = conversations.get(id) ?? open(id);
    conversations.set(id, conversation);
    return conversation;
  }

  /** Reports the step's calls, and then hints, holds or ends the turn. */
  async function beforeRequest(messages: Message[]): Promise<void> {
    const id = messages.at(-1)?.info.sessionID;
    if (id === undefined) return;
    const conversation = await conversationOf(id);
    const { caller, turn, compacting } = conversation;
    conversation.collect(messages);
    conversation.compacting = false;
    if (compacting) return;

    conversation.stepped = true;
    const uninstructed = !conversation.instructed && !caller.subagent;
    const typed: string[] = (conversation.typed = []);
    const calls = conversation.takeCalls();
    const { context, halt, notice } = await bridge.ask(caller, { type: "step", calls, uninstructed }, turn.signal);
    conversation.typed = undefined;
    if (context ?? halt) conversation.instructed = true;
    if (halt) {
      if (!caller.subagent) bridge.tell(notice);
      await client.session.abort({ path: { id } });
      return;
    }
    conversation.say(context);
    conversation.addTo(messages, typed);
  }

  async function refusalOf(id: string, tool: string, args: unknown): Promise<string | undefined> {
    const conversation = await conversationOf(id);
    const { caller, turn, stepped } = conversation;
    if (!stepped && tool === "bash") throw new Error("OpenCode did not call the hook before its model request");
    const reply = await bridge.ask(caller, { type: "before-tool", tool_name: tool, tool_input: args }, turn.signal);
    conversation.say(reply.context);
    return reply.refuse;
  }

  return Promise.resolve({
    event: ({ event }) =>
      bridge.guarded(async () => {
        const { sessionID, info } = event.properties;
        const conversation = await conversations.get(sessionID ?? info?.sessionID ?? "");
        if (!conversation) return;
        if (event.type === "message.updated" && info?.role === "assistant") conversation.count(info);
        if (event.type === "session.compacted") conversation.instructed = false;
        if (event.type !== "session.idle") return;
        conversation.endTurn();
        if (!conversation.caller.subagent) await bridge.ask(conversation.caller, { type: "turn-end", mute: true });
      }),

    "chat.message": ({ sessionID }, { parts }) =>
      bridge.guarded(async () => {
        const conversation = await conversationOf(sessionID);
        const text = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\n");
        if (!text || conversation.caller.subagent) return;
        conversation.typed?.push(text);
        conversation.say((await bridge.ask(conversation.caller, { type: "prompt", text })).context);
      }),

    async "tool.execute.before"({ sessionID, tool }, { args }) {
      const refusal = await bridge.guarded(() => refusalOf(sessionID, tool, args));
      if (refusal) throw new Error(refusal);
    },

    "shell.env": ({ sessionID }, { env }) =>
      bridge.guarded(async () => {
        if (sessionID) env[SESSION_VARIABLE] = (await conversationOf(sessionID)).caller.session;
      }),

    "experimental.session.compacting": ({ sessionID }) =>
      bridge.guarded(async () => {
        (await conversationOf(sessionID)).compacting = true;
      }),

    "experimental.chat.messages.transform": (_, { messages }) => bridge.guarded(() => beforeRequest(messages)),

    dispose: () =>
      bridge.guarded(async () => {
        const all = await Promise.all(conversations.values());
        for (const { turn } of all) turn.abort();
        await bridge.end(all.map(({ caller }) => caller).filter(({ subagent }) => !subagent));
      }),
  });
}
