import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { installPackages, ROOT, run } from "./run.mjs";
import {
  agent,
  browser,
  ccusage,
  codeServer,
  condaProgram,
  codeServerWithChat,
  deepSeekHarness,
  hermes,
  node24,
} from "./tools.mjs";

/** By the variable through which the tests find it: how to get a program, and what cannot run without it. */
const NEEDS = {
  TEST_CODE_SERVER: { get: codeServer, tests: "the tests in VS Code" },
  TEST_CHROMIUM: { get: browser, tests: "the tests in VS Code" },
  TEST_POWERSHELL: { get: () => condaProgram("pwsh", "powershell=7.6"), tests: "the tests with PowerShell" },
  TEST_OLD_NODE: { get: () => condaProgram("node", "nodejs=18"), tests: "the tests with Node 18" },
  TEST_HERMES: { get: hermes, tests: "the tests with Hermes" },
  TEST_NTFY: { get: () => condaProgram("ntfy", "ntfy=2.21.0"), tests: "the tests with an ntfy server" },
  TEST_CLAUDE: { get: () => agent("claude"), tests: "the tests with Claude Code" },
  TEST_CODEX: { get: () => agent("codex"), tests: "the tests with Codex" },
  TEST_GEMINI: { get: () => agent("gemini"), tests: "the tests with Gemini CLI" },
  TEST_COPILOT: { get: () => agent("copilot"), tests: "the tests with Copilot CLI" },
  TEST_CHAT_CODE_SERVER: { get: codeServerWithChat, tests: "the tests with Copilot Chat" },
  TEST_OPENCODE: { get: () => agent("opencode"), tests: "the tests with OpenCode" },
  TEST_OPENCODE_2: { get: () => agent("opencode2"), tests: "the tests with OpenCode 2" },
  TEST_KILO: { get: () => agent("kilo"), tests: "the tests with Kilo Code" },
  TEST_QWEN: { get: () => agent("qwen"), tests: "the tests with Qwen Code" },
  TEST_OPENCLAW: { get: () => agent("openclaw"), tests: "the tests with OpenClaw" },
  TEST_DSH: { get: deepSeekHarness, tests: "the tests with DeepSeek Harness" },
  TEST_CCUSAGE: { get: ccusage, tests: "the comparisons with ccusage" },
  TEST_NODE_24: { get: node24, tests: "the tests that need Node.js 24" },
};

/** What the build and the package are made from. */
const SOURCES = [
  "src",
  "scripts",
  "docs",
  "l10n",
  "media",
  "package.json",
  ...readdirSync(ROOT).filter((name) => name.startsWith("package.nls.")),
  "package-lock.json",
  "README.md",
  "README.zh-CN.md",
  "CHANGELOG.md",
];

/** When a file, or anything in a folder, last changed. A folder's own time shows that a file was moved or deleted. */
function changedAt(path) {
  const stat = statSync(path, { throwIfNoEntry: false });
  const inside = stat?.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : [];
  return Math.max(stat?.mtimeMs ?? 0, ...inside);
}

/** Runs a script, unless the last file that it writes is newer than the sources. */
function make(script, lastWritten) {
  const newest = Math.max(...SOURCES.map((source) => changedAt(join(ROOT, source))));
  if (changedAt(join(ROOT, lastWritten)) <= newest) run(process.execPath, [script]);
}

/** The text of these tests, and of all the test code that they import. */
function testCode(files) {
  const reached = new Set(files);
  let code = "";
  for (const file of reached) {
    const text = readFileSync(file, "utf8");
    code += text;
    for (const [, path] of text.matchAll(/(?:from|import) "(\.[^"]+)"/g)) {
      const imported = join(dirname(file), `${path}.ts`);
      if (!imported.startsWith(join(ROOT, "src")) && existsSync(imported)) reached.add(imported);
    }
  }
  return code;
}

/**
 * Builds, packages and installs what the code of these test files names, or everything if no files are given.
 * Returns the environment for tests and benchmarks, and what is missing from it.
 */
export async function prepare(files) {
  const code = files && testCode(files);
  const needs = (name) => code?.includes(name) ?? true;
  installPackages();
  if (needs("agent-brake.vsix")) make("scripts/package.mjs", "agent-brake.vsix");
  if (needs("dist/")) make("scripts/build.mjs", "dist/config.schema.json");
  const env = { ...process.env };
  const missing = [];
  for (const [variable, { get, tests }] of Object.entries(NEEDS)) {
    try {
      if (needs(variable)) env[variable] = await get();
    } catch (error) {
      missing.push(`Skipped ${tests}: ${error.message}`);
    }
  }
  return { env, missing };
}
