import { Bridge } from "../../kit/plugin-bridge";
import { sessionVariable } from "../variables";
import { Conversations } from "./conversation";
import type { Client, Hooks, Info, Message } from "./host";

const TOAST_MS = 30_000;

function stored(info: Info): { id: string; at: number; info: Record<string, unknown> } {
  return { id: info.id, at: info.time.created, info: { ...info } };
}

export function server({ client, directory }: { client: Client; directory: string }): Promise<Hooks> {
  const bridge = new Bridge((message) => {
    // In the terminal interface, stderr would write over the screen.
    if (process.argv.includes("run")) process.stderr.write(`${message}\n`);
    else client.tui.showToast({ body: { message, variant: "warning", duration: TOAST_MS } }).catch(() => undefined);
  });
  const parentOf = async (id: string): Promise<string | undefined> =>
    (await client.session.get({ path: { id } })).data?.parentID;
  const conversations = new Conversations(bridge, directory, parentOf);

  async function beforeRequest(messages: Message[]): Promise<void> {
    const user = messages.findLast(({ info }) => info.role === "user")?.info;
    if (!user) return;
    const conversation = await conversations.of(user.sessionID);
    const { compacting } = conversation;
    conversation.collect(messages.map(({ info, parts }) => ({ ...stored(info), parts })));
    conversation.compacting = false;
    if (compacting) return;

    const ending = await conversation.beforeRequest(messages, {
      idOf: ({ info }) => info.id,
      note: (id, text) => ({
        info: { ...user, id: `${id}-agent-brake` },
        parts: [{ type: "text", text, synthetic: true }],
      }),
    });
    if (ending) await client.session.abort({ path: { id: user.sessionID } });
  }

  async function refusalOf(id: string, tool: string, args: unknown): Promise<string | undefined> {
    const conversation = await conversations.of(id);
    if (!conversation.stepped && tool === "bash") throw new Error("the hook before the model's request was not called");
    return conversation.refusalOf(tool, args);
  }

  return Promise.resolve({
    event: ({ event }) =>
      bridge.guarded(async () => {
        const { sessionID, info } = event.properties;
        const conversation = await conversations.known(sessionID ?? info?.sessionID);
        if (!conversation) return;
        if (event.type === "message.updated" && info?.role === "assistant") conversation.count(stored(info));
        if (event.type === "session.compacted") conversation.instructed = false;
        if (event.type === "session.idle") await conversation.endTurn();
      }),

    "chat.message": ({ sessionID }, { parts }) =>
      bridge.guarded(async () => {
        const conversation = await conversations.of(sessionID);
        const text = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\n");
        if (text) await conversation.prompt(text);
      }),

    async "tool.execute.before"({ sessionID, tool }, { args }) {
      const refusal = await bridge.guarded(() => refusalOf(sessionID, tool, args));
      if (refusal) throw new Error(refusal);
    },

    "shell.env": ({ sessionID }, { env }) =>
      bridge.guarded(async () => {
        if (sessionID) env[sessionVariable(bridge.agent)] = (await conversations.of(sessionID)).caller.session;
      }),

    "experimental.session.compacting": ({ sessionID }) =>
      bridge.guarded(async () => {
        (await conversations.of(sessionID)).compacting = true;
      }),

    "experimental.chat.messages.transform": (_, { messages }) => bridge.guarded(() => beforeRequest(messages)),

    dispose: () => bridge.guarded(() => conversations.end()),
  });
}
