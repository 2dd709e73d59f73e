import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptedModel, SUBAGENT_MARK } from "./model";
import { responses } from "./responses";
import { until } from "./wait";

const { TEST_CODEX } = process.env;

export const hasCodex = Boolean(TEST_CODEX);

function launch(sandbox, settings, args, options = {}) {
  const offline = ["analytics.enabled=false", "check_for_update_on_startup=false", "features.plugins=false"];
  const flags = [...offline, ...settings].flatMap((setting) => ["-c", setting]);
  return sandbox.start(process.execPath, [join(TEST_CODEX, "@openai/codex/bin/codex.js"), ...flags, ...args], options);
}

function providerAt(url) {
  return [
    'model_provider="scripted"',
    `model_providers.scripted={ name="scripted", base_url="${url}/v1", env_key="SCRIPTED_KEY" }`,
  ];
}

/** Codex as its desktop app and its editor extension run it. `ask` sends a request, and resolves to its result. */
export async function startAppServer(sandbox, model) {
  const server = launch(sandbox, providerAt(model.url), ["app-server"], {
    input: null,
    env: { SCRIPTED_KEY: "a-dummy-key" },
  });
  let requests = 0;
  const ask = async (method, params) => {
    const id = ++requests;
    server.child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    return until(method, () => JSON.parse(new RegExp(`^\\{"id":${id},.*\n`, "m").exec(server.stdout)[0]).result);
  };
  await ask("initialize", { clientInfo: { name: "test", version: "1" } });
  return Object.assign(server, { ask });
}

/** Does what the user does on Codex's review screen: notes, for each hook, the hash that Codex itself gives for it. */
export async function approveHooks(sandbox) {
  const model = await codexModel([]);
  const server = await startAppServer(sandbox, model);
  const { data } = await server.ask("hooks/list", { cwds: [sandbox.project] });
  server.child.stdin.end();
  await server.done;
  model.stop();
  for (const { key, currentHash } of data[0].hooks)
    appendFileSync(sandbox.path(".codex/config.toml"), `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
}

export function codexModel(main, subagent?) {
  return new ScriptedModel(responses, main, subagent).start();
}

/** The real Codex, set up to talk to the scripted model alone. `more` goes after `codex exec`. */
export function startCodex(sandbox, model, prompt = "Make the build pass.", ...more) {
  const settings = [...providerAt(model.url), 'approval_policy="never"', 'sandbox_mode="danger-full-access"'];
  const args = ["exec", "--skip-git-repo-check", ...more, prompt];
  return launch(sandbox, settings, args, { env: { SCRIPTED_KEY: "a-dummy-key" } });
}

const collaborate = (tool, input) => ({ tool, namespace: "collaboration", input });

export const codex = {
  id: "codex",
  async setUp(sandbox) {
    sandbox.brake("connect", "codex");
    await approveHooks(sandbox);
  },
  model: codexModel,
  start: startCodex,
  resume: ["resume", "--last"],
  history: ".codex/sessions",
  delegation: [
    collaborate("spawn_agent", { task_name: "build", message: `${SUBAGENT_MARK} build it` }),
    collaborate("wait_agent", { timeout_ms: 60_000 }),
  ],
  report: [],
};
