import { join } from "node:path";
import { ScriptedModel, SUBAGENT_MARK } from "./model";
import { chatCompletions } from "./openai";

const { TEST_COPILOT } = process.env;

export const hasCopilot = Boolean(TEST_COPILOT);

const dialect = {
  ...chatCompletions("bash"),
  // A task comes after the time of day, where the model looks for a subagent's mark at the start of a text.
  conversation: ({ messages }) =>
    messages.map(({ role, content }) => ({ role, content: String(content).split("</current_datetime>\n\n").at(-1) })),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
};

/** The real Copilot CLI, offline, with a model of the user's own. That needs no account. */
export function startCopilot(sandbox, model, prompt = "Make the build pass.", ...more) {
  const program = join(TEST_COPILOT, `@github/copilot-${process.platform}-${process.arch}/copilot`);
  const env = {
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_PROVIDER_API_KEY: "a-dummy-key",
    COPILOT_MODEL: "gpt-4.1",
    COPILOT_ALLOW_ALL: "true",
    // It unpacks itself at its first start, which every scratch home would pay for again.
    XDG_CACHE_HOME: join(TEST_COPILOT, "../cache"),
  };
  return sandbox.start(program, ["-p", prompt, "--allow-all", ...more], { env });
}

export const copilot = {
  setUp: (sandbox) => sandbox.brake("connect", "copilot"),
  model: (main, subagent?) => new ScriptedModel(dialect, main, subagent).start(),
  start: startCopilot,
  resume: ["--continue"],
  history: ".copilot/session-state",
  // A new list each time, since the model uses its script up.
  get delegation() {
    const task = { name: "build", description: "Build", agent_type: "general-purpose" };
    return [{ tool: "task", input: { ...task, prompt: `${SUBAGENT_MARK} build it` } }];
  },
  report: [],
};
