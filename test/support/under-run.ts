import assert from "node:assert/strict";
import { claudeModel, hasClaude, startClaude } from "./claude";
import { codex, hasCodex } from "./codex";
import { gemini, hasGemini, setUpGemini } from "./gemini";
import { hasHermes, hermesConfig, hermesModel, startHermes } from "./hermes";
import { hasOpenClaw, openclaw } from "./openclaw";
import { hasKilo, hasOpenCode, hasOpenCode2, kilo, opencode, opencode2 } from "./opencode";
import { processesOf } from "./processes";
import { hasQwen, qwen } from "./qwen";
import { BRAKE } from "./sandbox";

/** Each real agent as it is on a machine where nothing is connected. `settings` are the files that we might touch. */
export const HEADLESS = {
  claude: { has: hasClaude, model: claudeModel, start: startClaude, settings: [".claude/settings.json"] },
  codex: { ...codex, has: hasCodex, settings: [".codex/hooks.json", ".codex/config.toml"] },
  gemini: {
    ...gemini,
    has: hasGemini,
    prepare: (sandbox) => setUpGemini(sandbox),
    settings: [".gemini/settings.json"],
  },
  opencode: { ...opencode, has: hasOpenCode, settings: [".config/opencode/plugins/agent-brake.js"] },
  opencode2: { ...opencode2, has: hasOpenCode2, settings: [".config/opencode/plugins/agent-brake.js"] },
  kilo: { ...kilo, has: hasKilo, settings: [".config/kilo/plugins/agent-brake.js"] },
  qwen: { ...qwen, has: hasQwen, settings: [".qwen/settings.json"] },
  openclaw: {
    ...openclaw,
    has: hasOpenClaw,
    settings: [".openclaw/openclaw.json", ".openclaw/extensions/agent-brake/index.js"],
  },
  hermes: {
    has: hasHermes,
    model: hermesModel,
    start: startHermes,
    prepare: (sandbox, model) => sandbox.write(".hermes/config.yaml", hermesConfig(model)),
    settings: [".hermes/config.yaml", ".hermes/plugins/agent-brake/plugin.yaml"],
  },
};

/** Plays a script of the model under `brake run`, and checks that the run leaves no process and no setting behind. */
export async function playUnderRun(
  sandbox,
  agent,
  script,
  { flags = [], viaScript = false, env = {}, meanwhile } = {},
) {
  const model = await agent.model(script);
  agent.prepare?.(sandbox, model);
  const settings = () =>
    agent.settings.map((file) => {
      try {
        // Codex itself notes there that it trusts the project.
        return sandbox.read(file).replace(/\n?\[projects\..*\ntrust_level.*\n/, "") || undefined;
      } catch {
        return undefined;
      }
    });
  const before = settings();
  const wrapped = Object.create(sandbox);
  wrapped.start = (program, args, options) => {
    const quoted = [program, ...args].map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
    const command = viaScript
      ? ["sh", sandbox.write("../nightly.sh", `${quoted}\necho finished\n`)]
      : [program, ...args];
    const line = [BRAKE, "run", ...flags, "--", ...command];
    return sandbox.start(process.execPath, line, { ...options, env: { ...options.env, ...env } });
  };
  try {
    const running = agent.start(wrapped, model);
    await meanwhile?.(running);
    const result = await running.done;
    assert.deepEqual(processesOf(sandbox), [], result.stderr);
    assert.deepEqual(settings(), before);
    return { ...result, model };
  } finally {
    model.stop();
  }
}
