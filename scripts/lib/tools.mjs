// Finds or installs the programs that the tests and `npm start` need. Each function returns a path, or throws an
// error that says how to get the program.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { onPath, ROOT, run } from "./run.mjs";

const TOOLS = join(ROOT, ".tools");
const CODE_SERVER = process.env.CODE_SERVER_VERSION ?? "4.114.0";
/** The last release that npm can install under Node 20. It is VS Code 1.99, our floor. */
const CODE_SERVER_FOR_NODE_20 = "4.99.4";
/** VS Code 1.139, with Copilot Chat built in. conda-forge's releases have no chat that works without an account. */
const CODE_SERVER_WITH_CHAT = "4.139.1";
export const AGENTS = {
  claude: "@anthropic-ai/claude-code@2.1.358",
  codex: "@openai/codex@0.177.3",
  copilot: "@github/copilot@1.0.102",
  gemini: "@google/gemini-cli@0.72.0",
  kilo: "@kilocode/cli-linux-x64@7.7.9",
  openclaw: "openclaw@2026.9.6",
  opencode: "opencode-ai@1.19.5",
  opencode2: "@opencode/cli-linux-x64@2.2.5",
  qwen: "@qwen-code/qwen-code@0.24.4",
};
const CCUSAGE = "20.0.24";
const HERMES = "0.19.0";
const DSH = "0.1.0-rc.8";
/** Newer releases of cordis keep DeepSeek Harness from starting. */
const CORDIS =
  "cordis@4.0.1 cordis-plugin-hmr@1.0.16 cordis-plugin-loader@1.0.2 cordis-plugin-include@1.0.6 cordis-plugin-timer@1.1.3 cordis-plugin-group@1.0.1";
/** npm takes many minutes to work these out by itself. */
const DSH_PEERS = `anonymous-user-id atomic-write bash-local code-runtime compaction fs invariants output-retention sandbox
  scope session-telemetry session-title-llm shell spill subagent-in-process-driver timeout workflow`;

/** Installs into a folder of its own once. An interrupted install is started again. */
export function provide(name, install) {
  const folder = join(TOOLS, name);
  const done = join(folder, ".installed");
  if (existsSync(done)) return folder;
  console.log(`Installing ${name} into .tools/`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(TOOLS, { recursive: true });
  install(folder);
  writeFileSync(done, "");
  return folder;
}

const INSTALL = ["install", "--no-audit", "--no-fund", "--loglevel=error", "--ignore-scripts"];

function npmInstall(folder, spec, ...others) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", [...INSTALL, spec, ...others], { cwd: folder });
}

/** Its own install script would also build Kerberos, whose headers few machines have. */
function codeServerFromNpm(folder) {
  // node-pty's install script calls node-gyp through npx.
  npmInstall(folder, `code-server@${CODE_SERVER_FOR_NODE_20}`, "node-gyp@11");
  run("npm", ["rebuild", "argon2"], { cwd: folder });
  const vscode = join(folder, "node_modules", "code-server", "lib", "vscode");
  for (const cwd of [vscode, join(vscode, "extensions")]) run("npm", [...INSTALL, "--omit=dev"], { cwd });
  run("npm", ["rebuild", "node-pty", "@vscode/spdlog", "native-watchdog"], { cwd: vscode });
}

/** Packages from conda-forge, or undefined on a machine without a client for it. */
export function fromConda(name, ...specs) {
  const conda = onPath("micromamba", "mamba", "conda");
  if (!conda && !existsSync(join(TOOLS, name, ".installed"))) return undefined;
  return provide(name, (folder) =>
    run(conda, ["create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge", ...specs]),
  );
}

export function codeServer() {
  if (process.env.CODE_SERVER) return process.env.CODE_SERVER;
  try {
    const conda = fromConda(`code-server-${CODE_SERVER}`, `code-server=${CODE_SERVER}`);
    if (conda) return join(conda, "bin", "code-server");
    return join(provide("code-server-npm", codeServerFromNpm), "node_modules", ".bin", "code-server");
  } catch (cause) {
    const remedy =
      "Install micromamba or a C++ compiler, or install code-server yourself and set CODE_SERVER to its path.";
    throw new Error(`code-server could not be installed (${cause.message}). ${remedy}`, { cause });
  }
}

/** Its install script is not run, so its parts are installed here. The chat needs none of their native modules built. */
function unpackCodeServerWithChat(folder) {
  mkdirSync(join(folder, "bin"), { recursive: true });
  run("npm", ["pack", "--silent", `code-server@${CODE_SERVER_WITH_CHAT}`], { cwd: folder });
  const archive = join(folder, `code-server-${CODE_SERVER_WITH_CHAT}.tgz`);
  run("tar", ["xzf", archive], { cwd: folder });
  rmSync(archive);
  const env = { ...process.env, PATH: dirname(node24()) + delimiter + process.env.PATH };
  for (const part of ["package", "package/lib/vscode", "package/lib/vscode/extensions"])
    run("npm", [...INSTALL, "--omit=dev"], { cwd: join(folder, part), env });
  const script = `#!/bin/sh\nexec "${node24()}" "${join(folder, "package/out/node/entry.js")}" "$@"\n`;
  writeFileSync(join(folder, "bin", "code-server"), script, { mode: 0o755 });
}

export function codeServerWithChat() {
  return join(provide(`code-server-${CODE_SERVER_WITH_CHAT}`, unpackCodeServerWithChat), "bin", "code-server");
}

export async function browser() {
  const installed = () => onPath("chromium", "chromium-browser", "google-chrome");
  const found = process.env.CHROMIUM ?? installed();
  if (found) return found;
  try {
    if (process.getuid?.() === 0 && onPath("apt-get")) {
      run("apt-get", ["update", "-qq"]);
      run("apt-get", ["install", "-y", "-qq", "chromium"]);
      return installed();
    }
    process.env.PLAYWRIGHT_BROWSERS_PATH = join(TOOLS, "chromium");
    provide("chromium", () => run("npx", ["playwright-core", "install", "--no-shell", "chromium"]));
    return (await import("playwright-core")).chromium.executablePath();
  } catch (cause) {
    const remedy = "Install Chromium or Chrome, and put it on PATH or set CHROMIUM to its path.";
    throw new Error(`Chromium could not be installed (${cause.message}). ${remedy}`, { cause });
  }
}

/** A program from conda-forge, such as `pwsh` from `powershell=7.6`. */
export function condaProgram(program, spec) {
  const folder = fromConda(spec.replace("=", "-"), spec);
  if (!folder) throw new Error("install micromamba.");
  return join(folder, "bin", program);
}

/** The `node_modules` folder that holds the pinned release of an agent. */
export function agent(name) {
  const spec = AGENTS[name];
  const folder = provide(`${name}-${spec.split("@").at(-1)}`, (into) => npmInstall(into, spec));
  return join(folder, "node_modules");
}

/** An independent count of the tokens in the agents' logs. */
export function ccusage() {
  const folder = provide(`ccusage-${CCUSAGE}`, (into) => npmInstall(into, `ccusage@${CCUSAGE}`));
  return join(folder, "node_modules", ".bin", "ccusage");
}

export function deepSeekHarness() {
  const peers = DSH_PEERS.split(/\s+/).map((name) => `dsh-${name}@${DSH}`);
  const specs = [`dsh@${DSH}`, ...CORDIS.split(" "), ...peers].map((spec) => `@deepseek-ai/${spec}`);
  const folder = provide(`dsh-${DSH}`, (into) => npmInstall(into, ...specs, "--legacy-peer-deps", "--save-exact"));
  return join(folder, "node_modules");
}

/** The `hermes` program, in a virtual environment of its own. */
export function hermes() {
  try {
    const folder = provide(`hermes-${HERMES}`, (into) => {
      run("python3", ["-m", "venv", into]);
      const options = ["--quiet", "--disable-pip-version-check"];
      run(join(into, "bin", "pip"), ["install", ...options, `hermes-agent[anthropic]==${HERMES}`]);
    });
    return join(folder, "bin", "hermes");
  } catch (cause) {
    const remedy = "It needs Python 3.11 to 3.13 as python3, with its venv module.";
    throw new Error(`Hermes could not be installed (${cause.message}). ${remedy}`, { cause });
  }
}

/** Some agents need a newer Node than we do. */
export function node24() {
  if (parseInt(process.versions.node) >= 24) return process.execPath;
  const folder = fromConda("node-24", "nodejs=24");
  if (!folder)
    throw new Error("Node.js 24 could not be installed. Install micromamba, or run the tests with Node.js 24.");
  return join(folder, "bin", "node");
}
