import { join } from "node:path";
import { ScriptedModel, SUBAGENT_MARK } from "./model";
import { chatCompletions } from "./openai";

const { TEST_OPENCODE } = process.env;

export const hasOpenCode = Boolean(TEST_OPENCODE);

/** The real OpenCode, set up to talk to the scripted model alone. */
export function runOpenCode(sandbox, model, args, options = {}) {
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
  return sandbox.start(program, args, { env, ...options });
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
