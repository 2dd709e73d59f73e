import { join } from "node:path";
import { ScriptedModel, SUBAGENT_MARK } from "./model";
import { chatCompletions } from "./openai";

const { TEST_DSH, TEST_NODE_24 } = process.env;

export const hasDsh = Boolean(TEST_DSH && TEST_NODE_24);

const dialect = {
  ...chatCompletions("bash"),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
};

export const dsh = {
  id: "dsh",
  setUp: (sandbox) => sandbox.brake("connect", "dsh"),
  model: (main, subagent?) => new ScriptedModel(dialect, main, subagent).start(),
  /** The real DeepSeek Harness, set up to talk to the scripted model alone. */
  start(sandbox, model, prompt = "Make the build pass.", ...more) {
    const env = {
      DEEPSEEK_BASE_URL: model.url,
      DEEPSEEK_SEARCH_BASE_URL: model.url,
      DEEPSEEK_API_KEY: "a-dummy-key",
      DSH_TELEMETRY_DISABLED: "1",
      DSH_PERMISSION_MODE: "danger-full-access",
    };
    const program = join(TEST_DSH, "@deepseek-ai/dsh/lib/bin.js");
    return sandbox.start(TEST_NODE_24, [program, "--profile", "headless", ...more, prompt], { env });
  },
  history: ".dsh/sessions",
  delegation: [
    {
      tool: "subagent",
      input: { description: "Build", prompt: `${SUBAGENT_MARK} build it`, run_in_background: false },
    },
  ],
  write: (file_path, content) => ({ tool: "write", input: { file_path, content } }),
  read: (file_path) => ({ tool: "read", input: { file_path } }),
};
