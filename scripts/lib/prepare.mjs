import { installPackages, run } from "./run.mjs";
import { agent, browser, codeServer, condaProgram, codeServerWithChat, deepSeekHarness, node24 } from "./tools.mjs";

/** By the variable through which the tests find it: how to get a program, and what cannot run without it. */
const NEEDS = {
  TEST_CODE_SERVER: { get: codeServer, tests: "the tests in VS Code" },
  TEST_CHROMIUM: { get: browser, tests: "the tests in VS Code" },
  TEST_POWERSHELL: { get: () => condaProgram("pwsh", "powershell=7.6"), tests: "the tests with PowerShell" },
  TEST_OLD_NODE: { get: () => condaProgram("node", "nodejs=18"), tests: "the tests with Node 18" },
  TEST_CLAUDE: { get: () => agent("claude"), tests: "the tests with Claude Code" },
  TEST_CODEX: { get: () => agent("codex"), tests: "the tests with Codex" },
  TEST_GEMINI: { get: () => agent("gemini"), tests: "the tests with Gemini CLI" },
  TEST_COPILOT: { get: () => agent("copilot"), tests: "the tests with Copilot CLI" },
  TEST_CHAT_CODE_SERVER: { get: codeServerWithChat, tests: "the tests with Copilot Chat" },
  TEST_OPENCODE: { get: () => agent("opencode"), tests: "the tests with OpenCode" },
  TEST_DSH: { get: deepSeekHarness, tests: "the tests with DeepSeek Harness" },
  TEST_NODE_24: { get: node24, tests: "the tests that need Node.js 24" },
};

/** Installs, builds and packages. Returns the environment for tests and benchmarks, and what is missing from it. */
export async function prepare() {
  installPackages();
  run(process.execPath, ["scripts/package.mjs"]);
  const env = { ...process.env };
  const missing = [];
  for (const [variable, { get, tests }] of Object.entries(NEEDS)) {
    try {
      env[variable] = await get();
    } catch (error) {
      missing.push(`Skipped ${tests}: ${error.message}`);
    }
  }
  return { env, missing };
}
