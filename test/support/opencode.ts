import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { ScriptedModel, SUBAGENT_MARK } from "./model";
import { chatCompletions } from "./openai";
import { until } from "./wait";

const { TEST_OPENCODE, TEST_OPENCODE_2, TEST_KILO } = process.env;
const PLATFORM = `${process.platform}-${process.arch}`;
const VERSION_1 = { program: `${TEST_OPENCODE}/opencode-${PLATFORM}/bin/opencode`, prefix: "OPENCODE" };

export const hasOpenCode = Boolean(TEST_OPENCODE);
export const hasOpenCode2 = Boolean(TEST_OPENCODE_2);
export const hasKilo = Boolean(TEST_KILO);

/** The real OpenCode or a fork, set up to talk to the scripted model alone. */
function runOpenCode(sandbox, model, args, { program, prefix } = VERSION_1) {
  const provider = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${model.url}/v1`, apiKey: "a-dummy-key" },
    models: { scripted: { tool_call: true, limit: { context: 128_000, output: 4096 } } },
  };
  const config = {
    model: "local/scripted",
    enabled_providers: ["local"],
    provider: { local: provider },
    permission: "allow",
  };
  const off = [
    "AUTOUPDATE",
    "MODELS_FETCH",
    "LSP_DOWNLOAD",
    "DEFAULT_PLUGINS",
    "SHARE",
    "SESSION_INGEST",
    "CODEBASE_INDEXING",
  ];
  const env = {
    [`${prefix}_CONFIG_CONTENT`]: JSON.stringify(config),
    [`${prefix}_TELEMETRY_LEVEL`]: "off",
    npm_config_offline: "true",
    ...Object.fromEntries(off.map((name) => [`${prefix}_DISABLE_${name}`, "true"])),
  };
  return sandbox.start(program, args, { env });
}

/** Its server on loopback, which the terminal interface talks to. `events` returns all that it has announced. */
export async function serveOpenCode(sandbox, model) {
  const server = runOpenCode(sandbox, model, ["serve", "--hostname", "127.0.0.1", "--port", "0"]);
  const [url] = await until("OpenCode to listen", () => /http:\/\/127\.0\.0\.1:\d+/.exec(server.stdout));
  let announced = "";
  const { body } = await fetch(`${url}/event`);
  Readable.fromWeb(body)
    .on("data", (data) => (announced += data))
    .on("error", () => {});
  async function post(path, value = {}) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
    const response = await fetch(`${url}/${path}`, request);
    const text = await response.text();
    assert.ok(response.ok, text);
    return text && JSON.parse(text);
  }
  return { post, events: () => announced };
}

export const opencode = {
  id: "opencode",
  setUp: (sandbox) => sandbox.brake("connect", "opencode"),
  model: (main, subagent?) => new ScriptedModel(chatCompletions("bash"), main, subagent).start(),
  start: (sandbox, model, prompt = "Make the build pass.", ...more) =>
    runOpenCode(sandbox, model, ["run", ...more, ...prompt.split(" ")]),
  resume: ["--continue"],
  /** It tells nobody what the request for a session's title took. */
  hidesTitles: true,
  history: ".local/share/opencode",
  delegation: [
    { tool: "task", input: { description: "Build", prompt: `${SUBAGENT_MARK} build it`, subagent_type: "general" } },
  ],
  write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  read: (filePath) => ({ tool: "read", input: { filePath } }),
};

export const opencode2 = {
  ...opencode,
  model: (main, subagent?) => new ScriptedModel(chatCompletions("shell"), main, subagent).start(),
  // Without --standalone it starts a service that outlives the test.
  start: (sandbox, model, prompt = "Make the build pass.", ...more) =>
    runOpenCode(sandbox, model, ["run", "--standalone", ...more, ...prompt.split(" ")], {
      program: `${TEST_OPENCODE_2}/@opencode/cli-${PLATFORM}/bin/opencode`,
      prefix: "OPENCODE",
    }),
  delegation: [
    { tool: "subagent", input: { description: "Build", prompt: `${SUBAGENT_MARK} build it`, agent: "general" } },
  ],
  write: (path, content) => ({ tool: "write", input: { path, content } }),
  read: (path) => ({ tool: "read", input: { path } }),
};

export const kilo = {
  ...opencode,
  id: "kilo",
  setUp: (sandbox) => sandbox.brake("connect", "kilo"),
  start: (sandbox, model, prompt = "Make the build pass.", ...more) =>
    runOpenCode(sandbox, model, ["run", "--auto", ...more, ...prompt.split(" ")], {
      program: `${TEST_KILO}/@kilocode/cli-${PLATFORM}/bin/kilo`,
      prefix: "KILO",
    }),
  history: ".local/share/kilo",
};
