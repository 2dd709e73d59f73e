import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import * as command from "./command";
import { until } from "./wait";

export const ROOT = resolve(__dirname, "../..");
export { BRAKE } from "./command";

/** A scratch home with an environment of its own. Nothing under test ever sees the real ones. */
export class Sandbox {
  dir = realpathSync(mkdtempSync(join(tmpdir(), "ab-")));
  home;
  project = join(this.dir, "project");
  env;
  children = [];

  constructor(homeName = "home") {
    this.home = join(this.dir, homeName);
    const tmp = join(this.dir, "tmp");
    for (const folder of [this.home, this.project, tmp]) mkdirSync(folder);
    const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
    this.env = { HOME: this.home, PATH, TMPDIR: tmp, LANG: "C.UTF-8", SHELL: "/bin/bash" };
  }

  /** A path from the scratch home, unless it is absolute. */
  path(file) {
    return resolve(this.home, file);
  }

  write(file, content, mode?) {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), content, { mode });
    return this.path(file);
  }

  read(file) {
    return readFileSync(this.path(file), "utf8");
  }

  /** Deletes a folder that a heartbeat may be writing to. */
  remove(folder) {
    return until(`${folder} to be deleted`, () => !rmSync(this.path(folder), { recursive: true, force: true }));
  }

  run(program, args, { env = {}, ...options } = {}) {
    const settings = { cwd: this.project, env: { ...this.env, ...env }, maxBuffer: 1 << 28, input: "", ...options };
    return spawnSync(program, args, { ...settings, encoding: "utf8" });
  }

  brake(...args) {
    return this.call(args);
  }

  /** Runs the command in the test's own process. The options are `input`, `cwd`, and further variables in `env`. */
  call(args, { env = {}, ...options } = {}) {
    if (!command.fitsThread({ ...this.env, ...env }))
      return this.run(process.execPath, [command.BRAKE, ...args], { env, ...options });
    return command.run(args, { cwd: this.project, env: { ...this.env, ...env }, ...options });
  }

  /** As `call`, but the test goes on meanwhile, so that it can answer a hook that is held. */
  callAsync(args, { env = {}, ...options } = {}) {
    if (!command.fitsThread({ ...this.env, ...env }))
      return this.start(process.execPath, [command.BRAKE, ...args], { env, ...options }).done;
    const running = command.start(args, { cwd: this.project, env: { ...this.env, ...env }, ...options });
    this.children.push(running);
    return running.done;
  }

  status() {
    return JSON.parse(this.brake("status", "--json").stdout);
  }

  /** Starts a program in a process group of its own, which `dispose` ends. `input: null` keeps its stdin open. */
  start(program, args, { env = {}, input = "", ...options } = {}) {
    const child = spawn(program, args, { cwd: this.project, env: { ...this.env, ...env }, detached: true, ...options });
    const running = {
      child,
      stdout: "",
      stderr: "",
      finished: false,
      done: new Promise((settle) =>
        child.on("close", (status) => settle(Object.assign(running, { status, finished: true }))),
      ),
      kill(signal = "SIGKILL") {
        try {
          if (!running.finished) process.kill(-child.pid, signal);
        } catch (error) {
          if (error.code !== "ESRCH") throw error;
        }
      },
    };
    child.stdout.on("data", (data) => (running.stdout += data));
    child.stderr.on("data", (data) => (running.stderr += data));
    child.stdin.on("error", () => {});
    if (input !== null) child.stdin.end(input);
    this.children.push(running);
    return running;
  }

  startBrake(...args) {
    return this.start(process.execPath, [command.BRAKE, ...args]);
  }

  dispose() {
    for (const running of this.children) running.kill();
    // A process that is just dying may still write there, and litter in the temp folder is no reason to fail.
    for (let tries = 0; tries < 5 && spawnSync("rm", ["-rf", this.dir]).status !== 0;) tries++;
  }
}
