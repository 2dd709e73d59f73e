import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { ScriptedModel } from "./model";
import { chatCompletions } from "./openai";
import { until } from "./wait";

const { TEST_OPENCLAW, TEST_NODE_24 } = process.env;
const SETTINGS = ".openclaw/openclaw.json";
const TOKEN = "a-dummy-token";
const OFFLINE = {
  OPENCLAW_NO_RESPAWN: "1",
  OPENCLAW_DISABLE_BONJOUR: "1",
  OPENCLAW_NO_AUTO_UPDATE: "1",
  DO_NOT_TRACK: "1",
};

export const hasOpenClaw = Boolean(TEST_OPENCLAW && TEST_NODE_24);

/** Adds to the settings that `connect` has written, so that OpenClaw talks to the scripted model alone. */
function configure(sandbox, model, port?) {
  const text = existsSync(sandbox.path(SETTINGS)) ? sandbox.read(SETTINGS) : "{}";
  if (text.includes(`${model.url}/v1`)) return;
  const scripted = {
    id: "scripted",
    name: "Scripted",
    contextWindow: 128_000,
    compat: { supportsUsageInStreaming: true },
  };
  const local = { baseUrl: `${model.url}/v1`, apiKey: "a-dummy-key", api: "openai-completions", models: [scripted] };
  const { plugins } = JSON.parse(text);
  const settings = {
    // Its own plugins take long to load, and some would go online.
    plugins: { ...plugins, allow: ["agent-brake"], slots: { memory: "none" } },
    models: { mode: "replace", catalogRefresh: { enabled: false }, providers: { local } },
    agents: { defaults: { skipBootstrap: true, workspace: sandbox.project, model: { primary: "local/scripted" } } },
    gateway: { mode: "local", bind: "loopback", port, auth: { mode: "token", token: TOKEN } },
    logging: { file: join(sandbox.dir, "openclaw.log") },
    update: { checkOnStart: false },
  };
  sandbox.write(SETTINGS, JSON.stringify(settings));
}

export function runOpenClaw(sandbox, args) {
  return sandbox.start(TEST_NODE_24, [join(TEST_OPENCLAW, "openclaw/openclaw.mjs"), ...args], { env: OFFLINE });
}

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** The real Gateway on loopback, and a client like its own interfaces. */
export async function startGateway(sandbox, model) {
  const port = await freePort();
  configure(sandbox, model, port);
  const gateway = runOpenClaw(sandbox, ["gateway", "run"]);
  await until("the Gateway to start", () => gateway.finished || /\] ready/.test(gateway.stdout), 240_000);
  assert.ok(!gateway.finished, gateway.stdout + gateway.stderr);

  const WebSocket = createRequire(join(TEST_OPENCLAW, "openclaw/"))("ws");
  const socket = new WebSocket(`ws://127.0.0.1:${port}`).on("error", () => {});
  const frames = [];
  socket.on("message", (data) => frames.push(JSON.parse(data)));
  async function call(method, params) {
    const id = randomUUID();
    socket.send(JSON.stringify({ type: "req", id, method, params }));
    const { ok, payload, error } = await until(`a reply to ${method}`, () => frames.find((frame) => frame.id === id));
    assert.ok(ok, JSON.stringify(error));
    return payload;
  }
  await until("the Gateway to greet", () => frames.length > 0);
  await call("connect", {
    minProtocol: 3,
    maxProtocol: 9,
    client: { id: "gateway-client", mode: "backend", version: "1", platform: process.platform },
    role: "operator",
    scopes: ["operator.admin"],
    auth: { token: TOKEN },
  });

  await call("sessions.subscribe", {});
  /** Waits until a chat shows this. Like OpenClaw's own interfaces, it loads the history when told of a change. */
  async function replied(pattern, chat = "main") {
    let loadedAt;
    await until(`a reply like ${pattern}`, async () => {
      const changes = frames.filter(({ event }) => /^(?:chat|sessions\.changed)$/.test(event)).length;
      if (changes === loadedAt) return false;
      loadedAt = changes;
      const { messages } = await call("chat.history", { sessionKey: `agent:main:${chat}` });
      return messages.some(({ role, content }) => role === "assistant" && pattern.test(JSON.stringify(content)));
    });
  }

  const shown = () => frames.filter(({ event, payload }) => event === "chat" && !/delta|status/.test(payload.state));
  return {
    call,
    replied,
    finishedRuns: () => frames.filter(({ event, payload }) => event === "cron" && payload.action === "finished").length,
    log: () => gateway.stdout + gateway.stderr,
    say: (message, chat = "main") =>
      call("chat.send", { sessionKey: `agent:main:${chat}`, message, idempotencyKey: randomUUID() }),
    /** Each finished reply or error that a chat's reader has seen, as JSON. */
    replies: (chat = "main") =>
      shown().flatMap(({ payload }) => (payload.sessionKey === `agent:main:${chat}` ? JSON.stringify(payload) : [])),
  };
}

export const openclaw = {
  id: "openclaw",
  setUp: (sandbox) => sandbox.brake("connect", "openclaw"),
  model: (main, subagent?) => new ScriptedModel(chatCompletions("exec"), main, subagent).start(),
  /** One turn, without a Gateway. */
  start(sandbox, model, prompt = "Make the build pass.") {
    configure(sandbox, model);
    return runOpenClaw(sandbox, ["agent", "--local", "--agent", "main", "--message", prompt]);
  },
  prepare: configure,
  history: ".openclaw/agents",
  write: (path, content) => ({ tool: "write", input: { path, content } }),
  read: (path) => ({ tool: "read", input: { path } }),
};

export const openclawExec = {
  ...openclaw,
  start(sandbox, model, prompt = "Make the build pass.") {
    configure(sandbox, model);
    return runOpenClaw(sandbox, ["agent", "exec", prompt]);
  },
};
