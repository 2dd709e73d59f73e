import { ScriptedModel } from "./model";
import { chatCompletions } from "./openai";

const HERMES = process.env.TEST_HERMES;

export const hasHermes = Boolean(HERMES);

export const describeWithHermes = (title, suite) => (hasHermes ? describe : describe.skip)(title, suite);

export function hermesModel(main, subagent?, dialect = chatCompletions("terminal")) {
  return new ScriptedModel(dialect, main, subagent).start();
}

/** A configuration under which Hermes talks to the scripted model, and installs nothing. */
export function hermesConfig(model, { mode = "chat_completions", more = "" } = {}) {
  return `# The scripted model
model:
  provider: custom
  default: scripted
  base_url: ${model.url}${mode === "anthropic_messages" ? "/anthropic" : "/v1"}
  api_key: a-dummy-key
  api_mode: ${mode}
  context_length: 200000
security: { tirith_enabled: false, allow_lazy_installs: false }
auxiliary: { title_generation: { enabled: false } }
${more}`;
}

export function hermesLaunch(model) {
  // Whatever else Hermes asks of the network goes to the scripted model too, which has nothing for it.
  const env = { HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: "127.0.0.1", OPENAI_API_KEY: "a-dummy-key" };
  return { program: HERMES, env };
}

export function startHermes(sandbox, model, args = ["-z", "Make the build pass."], options = {}) {
  const { program, env } = hermesLaunch(model);
  return sandbox.start(program, args, { ...options, env: { ...env, ...options.env } });
}
