import { join } from "node:path";
import { anthropic } from "./anthropic";
import { ScriptedModel } from "./model";

const { TEST_CLAUDE } = process.env;
const KEY = "a-dummy-key-for-the-scripted-model";

export const hasClaude = Boolean(TEST_CLAUDE);

export function claudeModel(main, subagent?) {
  return new ScriptedModel(anthropic("Bash"), main, subagent).start();
}

/** The real Claude Code, set up to talk to the scripted model alone. */
export function claudeLaunch(sandbox, model) {
  const settled = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: { [sandbox.project]: { hasTrustDialogAccepted: true } },
  };
  sandbox.write(".claude.json", JSON.stringify(settled));
  return {
    program: join(TEST_CLAUDE, `@anthropic-ai/claude-code-${process.platform}-${process.arch}`, "claude"),
    args: ["--permission-mode", "default", "--allowedTools", "Bash,Read,Edit"],
    env: {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_TMPDIR: sandbox.env.TMPDIR,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    },
  };
}

export function startClaude(sandbox, model, prompt = "Make the build pass.", ...more) {
  const { program, args, env } = claudeLaunch(sandbox, model);
  return sandbox.start(program, ["-p", prompt, ...more, ...args], { env });
}
