import { asObject, type JsonObject } from "../../../system/json";
import { Bridge } from "../../kit/plugin-bridge";
import { fromVersion2, inVersion1Words } from "../messages";
import { sessionVariable } from "../variables";
import { Conversations, type OpenCodeConversation, type RequestFormat } from "./conversation";

interface InSession {
  sessionID: string;
}

/** A message of a request. One with results has no id, but its calls have. */
interface Sent {
  id?: string;
  role: string;
  content: { type: string; id?: string; text?: string }[];
}

type Hook<Events> = <Name extends keyof Events>(
  name: Name,
  handler: (event: Events[Name]) => Promise<void> | void,
) => Promise<unknown>;

/** As much of OpenCode 2's plugin interface as we use. */
interface Context {
  location: { directory: string };
  session: {
    hook: Hook<{
      prompt: InSession & { prompt: { text: string } };
      /** Before each request of the agent's loop. A throw ends the turn, and is shown as its error. */
      context: InSession & { messages: Sent[] };
      compaction: InSession;
    }>;
    get(session: InSession): Promise<{ parentID?: string }>;
    /** The stored messages since the last compaction. */
    context(session: InSession): Promise<JsonObject[]>;
  };
  /** A throw refuses the call. */
  tool: { hook: Hook<{ "execute.before": InSession & { tool: string; input: unknown } }> };
  shell: { hook: Hook<{ "create.before": { command: string; env: Record<string, string | undefined> } }> };
  event: { subscribe(): AsyncIterable<{ type: string; data?: Partial<InSession> }> };
}

const FORMAT: RequestFormat<Sent> = {
  idOf: ({ id, content }) => id ?? content.map((block) => block.id ?? block.text).join(),
  note: (_id, text) => ({ role: "user", content: [{ type: "text", text }] }),
};
const TURN_END = /^session\.execution\.(?!started)/;

export async function setup(ctx: Context): Promise<() => Promise<void>> {
  // As a rule this is a background service, whose stderr goes to its log.
  const bridge = new Bridge((message) => process.stderr.write(`${message}\n`));
  const parentOf = async (sessionID: string): Promise<string | undefined> =>
    (await ctx.session.get({ sessionID })).parentID;
  const conversations = new Conversations(bridge, ctx.location.directory, parentOf);
  /** By session, the command that it is about to start. The hook that sets a command's variables names no session. */
  const starting = new Map<string, unknown>();
  let ending: Promise<unknown> = Promise.resolve();

  async function caughtUp(sessionID: string): Promise<OpenCodeConversation> {
    const conversation = await conversations.of(sessionID);
    conversation.collect((await ctx.session.context({ sessionID })).map(fromVersion2));
    return conversation;
  }

  async function followTurns(): Promise<void> {
    for await (const { type, data: { sessionID } = {} } of ctx.event.subscribe()) {
      if (!TURN_END.test(type) || !sessionID || !conversations.known(sessionID)) continue;
      await (ending = bridge.guarded(async () => (await caughtUp(sessionID)).endTurn()));
    }
  }

  await ctx.session.hook("prompt", ({ sessionID, prompt }) =>
    bridge.guarded(async () => {
      await ending;
      await (await conversations.of(sessionID)).prompt(prompt.text);
    }),
  );

  await ctx.session.hook("context", async ({ sessionID, messages }) => {
    const notice = await bridge.guarded(async () => (await caughtUp(sessionID)).beforeRequest(messages, FORMAT));
    if (notice) throw new Error(notice);
  });

  await ctx.session.hook("compaction", ({ sessionID }) =>
    bridge.guarded(async () => {
      (await caughtUp(sessionID)).instructed = false;
    }),
  );

  await ctx.tool.hook("execute.before", async ({ sessionID, tool, input }) => {
    const refusal = await bridge.guarded(async () => {
      const conversation = await conversations.of(sessionID);
      const reason = await conversation.refusalOf(tool, inVersion1Words(tool, input));
      if (tool === "shell") starting.set(conversation.caller.session, asObject(input)?.command);
      return reason;
    });
    if (refusal) throw new Error(refusal);
  });

  await ctx.shell.hook("create.before", ({ command, env }) => {
    const [session] = [...starting].find(([, expected]) => expected === command) ?? [];
    if (session) env[sessionVariable(bridge.agent)] = session;
  });

  void bridge.guarded(followTurns);
  return () =>
    bridge.guarded(async () => {
      await ending;
      await conversations.end();
    });
}
