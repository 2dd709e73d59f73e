import { join } from "node:path";
import { ScriptedModel, SUBAGENT_MARK } from "./model";
import { chatCompletions } from "./openai";

const { TEST_QWEN, TEST_NODE_24 } = process.env;

export const hasQwen = Boolean(TEST_QWEN && TEST_NODE_24);

const settings = {
  // Qwen Code would add this itself.
  $version: 4,
  security: { auth: { selectedType: "openai" } },
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  // It would ask the model for memories after each turn.
  memory: { enableManagedAutoMemory: false },
};

function prepare(sandbox) {
  sandbox.write(".qwen/settings.json", JSON.stringify(settings, null, 2));
}

export const qwen = {
  id: "qwen",
  prepare,
  setUp(sandbox) {
    prepare(sandbox);
    sandbox.brake("connect", "qwen");
  },
  model: (main, subagent?) => new ScriptedModel(chatCompletions("run_shell_command"), main, subagent).start(),
  /** The real Qwen Code, set up to talk to the scripted model alone. */
  start(sandbox, model, prompt = "Make the build pass.", ...more) {
    const env = { OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: "a-dummy-key", OPENAI_MODEL: "qwen3-coder-plus" };
    const args = [join(TEST_QWEN, "@qwen-code/qwen-code/cli.js"), "--yolo", "-p", prompt, ...more];
    return sandbox.start(TEST_NODE_24, args, { env: { ...env, QWEN_CODE_NO_RELAUNCH: "true" } });
  },
  resume: ["--continue"],
  history: ".qwen/projects",
  delegation: [
    {
      tool: "agent",
      input: {
        description: "Build",
        prompt: `${SUBAGENT_MARK} build it`,
        subagent_type: "general-purpose",
        run_in_background: false,
      },
    },
  ],
  write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  read: (file_path) => ({ tool: "read_file", input: { file_path } }),
};
