// Installs, builds and packages, then opens the extension with the demo on offer.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, delimiter, join } from "node:path";
import { installPackages, onPath, ROOT, run } from "./lib/run.mjs";
import { codeServer } from "./lib/tools.mjs";

const VSIX = join(ROOT, "agent-brake.vsix");
const PLACE = join(ROOT, ".tools", "start");
const WORKSPACE = join(PLACE, "agent-brake-demo");

/** The extension offers the demo in a workspace that has this file. */
function prepareWorkspace() {
  mkdirSync(WORKSPACE, { recursive: true });
  writeFileSync(join(WORKSPACE, ".agent-brake-demo"), "");
}

function openInCode(code) {
  run(code, ["--install-extension", VSIX, "--force"]);
  run(code, ["--new-window", WORKSPACE]);
  console.log("\nAgent Brake is installed in your VS Code, and the new window offers the demo.");
}

function openInCodeServer() {
  const program = codeServer();
  const password = randomBytes(12).toString("base64url");
  const config = join(PLACE, "code-server.yaml");
  writeFileSync(config, `bind-addr: 127.0.0.1:${process.env.PORT ?? 0}\nauth: password\npassword: "${password}"\n`, {
    mode: 0o600,
  });
  const places = [
    "--config",
    config,
    "--user-data-dir",
    join(PLACE, "user"),
    "--extensions-dir",
    join(PLACE, "extensions"),
  ];
  const env = {
    ...process.env,
    PATH: dirname(program) + delimiter + process.env.PATH,
    PASSWORD: password,
    HASHED_PASSWORD: undefined,
    // No marketplace: nothing there may pass itself off as an update of this build.
    EXTENSIONS_GALLERY: "{}",
  };
  run(program, [...places, "--install-extension", VSIX, "--force"], { env });

  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--ignore-last-opened"];
  // conda-forge's launcher is a shell script that passes no signal on, so we end its whole process group.
  const options = { env, detached: true, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(program, [...places, ...quiet, WORKSPACE], options);
  server.stdout.on("data", (data) => {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(data)?.[1];
    if (address)
      console.log(`\nOpen ${address}/\nPassword: ${password}\nThe demo is on offer there. Ctrl+C ends the server.`);
  });
  server.on("exit", (status) => process.exit(status ?? 0));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.kill(-server.pid));
}

try {
  installPackages();
  run(process.execPath, ["scripts/package.mjs"]);
  prepareWorkspace();
  const code = onPath("code");
  if (code) openInCode(code);
  else openInCodeServer();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
