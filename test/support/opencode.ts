import assert from "node:assert/strict";
import { join } from "node:path";
import { Readable } from "node:stream";
import { ScriptedModel, SUBAGENT_MARK } from "./model";
import { chatCompletions } from "./openai";
import { until } from "./wait";

const { TEST_OPENCODE } = process.env;

export const hasOpenCode = Boolean(TEST_OPENCODE);

/** The real OpenCode, set up to talk to the scripted model alone. */
function runOpenCode(sandbox, model, args) {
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
  const off = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE"];
  const env = {
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    npm_config_offline: "true",
    ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, "true"])),
  };
  const program = join(TEST_OPENCODE, `opencode-${process.platform}-${process.arch}/bin/opencode`);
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
  history: ".local/share/opencode",
  delegation: [
    { tool: "task", input: { description: "Build", prompt: `${SUBAGENT_MARK} build it`, subagent_type: "general" } },
  ],
  write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  read: (filePath) => ({ tool: "read", input: { filePath } }),
};
