// Runs inside OpenClaw. A throw in a hook would block the agent's call or lose its output, so each is guarded.
import { SESSION_VARIABLE } from "../messages";
import { isExec, startHooks } from "./exec";
import type { Api } from "./host";
import { Turns } from "./turns";

const FAILED = "Agent Brake did not answer. To find out why, run `brake doctor` on the machine that OpenClaw runs on.";
/** A hold ends by itself long before this. */
const HOLD_MS = 86_400_000;

/** OpenClaw loads this file several times in one process, and all the copies must know the same turns. */
const shared = globalThis as { agentBrakeTurns?: Turns };

function register(api: Api): void {
  const turns = (shared.agentBrakeTurns ??= new Turns());
  const guarded = turns.bridge.guarded.bind(turns.bridge);

  api.on("before_agent_reply", ({ cleanedBody }, run) => guarded(() => turns.admit(cleanedBody, run)));
  api.on("before_prompt_build", ({ prompt }, run) => guarded(() => turns.open(prompt, run)));
  api.on("model_call_started", (call) => guarded(() => turns.in(call)?.beforeModel()));
  api.on("before_message_write", ({ message }, chat) => {
    void guarded(() => message.role === "assistant" && turns.in(chat)?.responded(message));
  });

  api.on(
    "before_tool_call",
    async ({ toolName, params }, chat) => {
      const blockReason = await guarded(() => turns.in(chat)?.beforeTool(toolName, params, chat.abortSignal));
      return blockReason ? { block: true, blockReason } : undefined;
    },
    { timeoutMs: HOLD_MS },
  );
  api.on("resolve_exec_env", (chat) =>
    guarded(() => ({ [SESSION_VARIABLE]: turns.in(chat)?.caller.session ?? "unknown" })),
  );
  api.registerAgentToolResultMiddleware(
    async (call, chat) => {
      const result = await guarded(() => turns.in(chat)?.afterTool(call));
      return result && { result };
    },
    { runtimes: ["openclaw"] },
  );
  api.on("after_tool_call", (call, chat) => guarded(() => turns.in(chat)?.afterUnawaited(call)));

  api.on("subagent_spawned", ({ childSessionKey }, { requesterSessionKey }) =>
    guarded(() => turns.spawned(childSessionKey, requesterSessionKey)),
  );
  api.on("agent_end", (_, run) => guarded(() => turns.ended(run)));
  api.on("session_end", ({ sessionId }) => guarded(() => turns.sessionEnded(sessionId)));
  api.on("message_received", ({ content }, chat) => guarded(() => turns.received(content, chat)));
  api.registerService({ id: "agent-brake", start: () => turns.chats.serve(api), stop: () => turns.chats.close(api) });
  api.registerCommand({
    name: "brake",
    description: "See and answer Agent Brake's stops",
    acceptsArgs: true,
    requireAuth: true,
    handler: async (chat) => ({ text: (await guarded(() => turns.command(chat, chat.args ?? ""))) ?? FAILED }),
  });
  if (isExec()) startHooks();
}

export default {
  id: "agent-brake",
  register(api: Api): void {
    try {
      register(api);
    } catch (error) {
      // A throw here would keep OpenClaw from starting.
      process.stderr.write(`Agent Brake is not watching, as its plugin did not load: ${String(error)}\n`);
    }
  },
};
