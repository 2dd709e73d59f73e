import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a program in the project's folder with its output shown, and throws if it fails. */
export function run(program, args, options = {}) {
  // On Windows, npm and code are batch files, which only a shell can start.
  const shell = process.platform === "win32" && !program.endsWith(".exe");
  const [file, ...words] = [program, ...args].map((word) => (shell && word.includes(" ") ? `"${word}"` : word));
  const result = spawnSync(file, words, { cwd: ROOT, stdio: "inherit", shell, ...options });
  if (result.status !== 0) {
    throw new Error(
      `${program} ${args.join(" ")} failed: ${result.error?.message ?? result.signal ?? `exit ${result.status}`}`,
    );
  }
}

export function onPath(...names) {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.flatMap((f) => endings.map((e) => join(f, name + e)))).find(existsSync);
}

/** Installs the npm packages, unless those of this very lock file are there. */
export function installPackages() {
  const lock = readFileSync(join(ROOT, "package-lock.json"), "utf8");
  const stamp = join(ROOT, "node_modules", ".installed-lock");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  // Said outright, since the environment may say otherwise: an outer npm's --global, or NODE_ENV=production.
  const here = ["--global=false", "--include=dev"];
  run("npm", ["ci", ...here, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
  writeFileSync(stamp, lock);
}
