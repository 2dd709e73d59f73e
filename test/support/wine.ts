import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join, win32 } from "node:path";
import { OFFLINE } from "./powershell";
import { ROOT, Sandbox } from "./sandbox";

const { TEST_WINE, TEST_WINDOWS_NODE, TEST_WINDOWS_CONDA, TEST_WINDOWS_CLAUDE, TEST_GEMINI } = process.env;

export const hasWine = Boolean(TEST_WINE);
export const WINDOWS = {
  node: "C:\\node\\node.exe",
  powerShell: "C:\\conda\\powershell\\pwsh.exe",
  cmd: "C:\\windows\\system32\\cmd.exe",
  python: "C:\\conda\\python.exe",
  claude: "C:\\claude\\claude.exe",
  gemini: "C:\\gemini\\@google\\gemini-cli\\bundle\\gemini.js",
  brake: "C:\\dist\\brake.js",
  fixtures: "C:\\fixtures",
};
export const PATH_WITHOUT_NODE = "C:\\conda\\powershell;C:\\windows\\system32";

/** A Windows machine that has the programs in WINDOWS, and sees none of this machine's other files. */
export class Wine {
  sandbox = new Sandbox();
  private prefix = this.sandbox.path("prefix");
  private env = {
    WINEPREFIX: this.prefix,
    WINEDEBUG: "-all",
    // Wine 10 aborts if this is set.
    TMPDIR: undefined,
  };
  private made = 0;

  constructor() {
    mkdirSync(this.prefix);
    // Without the override it would offer to download .NET and a browser. PowerShell needs mscoree later.
    this.wait("wine64", ["wineboot", "--init"], { WINEDLLOVERRIDES: "mscoree,mshtml=" });
    rmSync(join(this.prefix, "dosdevices/z:"));
    const folders = {
      node: TEST_WINDOWS_NODE,
      conda: TEST_WINDOWS_CONDA,
      claude: TEST_WINDOWS_CLAUDE,
      gemini: TEST_GEMINI,
      fixtures: join(ROOT, "test/fixtures"),
    };
    for (const [name, folder] of Object.entries(folders)) symlinkSync(folder, this.path(`C:\\${name}`));
    cpSync(join(ROOT, "dist"), this.path("C:\\dist"), { recursive: true });
  }

  /** Where a Windows path lies on this machine. */
  path(windowsPath) {
    return join(this.prefix, "drive_c", windowsPath.slice(3).replaceAll("\\", "/"));
  }

  start(program, args, options) {
    const job = `C:\\jobs\\${++this.made}`;
    const file = this.sandbox.write(this.path(job), JSON.stringify({ program, args, input: "", ...options }));
    const driver = [WINDOWS.node, `${WINDOWS.fixtures}\\wine-driver.cjs`, job];
    // Wine's background programs would keep a pipe open for ever.
    const quietly = ["-c", 'exec "$@" </dev/null >/dev/null 2>&1', "sh", this.program("wine64"), ...driver];
    const { done, kill } = this.sandbox.start("/bin/sh", quietly, { env: this.env });
    const printed = (stream) => (existsSync(`${file}.${stream}`) ? this.sandbox.read(`${file}.${stream}`) : "");
    return {
      kill,
      get stdout() {
        return printed("stdout");
      },
      done: done.then(({ status }) => ({ status, stdout: printed("stdout"), stderr: printed("stderr") })),
    };
  }

  newUser(name = "张 三") {
    return new WindowsUser(this, `C:\\users\\${name} ${++this.made}`);
  }

  dispose() {
    this.wait("wineserver64", ["--kill"]);
    this.sandbox.dispose();
  }

  private program(name) {
    return join(TEST_WINE, "usr/lib/wine", name);
  }

  private wait(program, args, env = {}) {
    spawnSync(this.program(program), args, { env: { ...this.sandbox.env, ...this.env, ...env }, stdio: "ignore" });
  }
}

/** A profile and an environment of its own, with the methods of a Sandbox. Those that run a program are async. */
export class WindowsUser {
  project;
  env;
  private started = [];

  constructor(
    private wine,
    public home,
  ) {
    this.project = `${home}\\project`;
    this.env = {
      ...OFFLINE,
      USERPROFILE: home,
      APPDATA: `${home}\\AppData\\Roaming`,
      LOCALAPPDATA: `${home}\\AppData\\Local`,
      TEMP: `${home}\\AppData\\Local\\Temp`,
      SystemRoot: "C:\\windows",
      ComSpec: WINDOWS.cmd,
      PATHEXT: ".COM;.EXE;.BAT;.CMD",
      Path: `C:\\node;${PATH_WITHOUT_NODE}`,
    };
    for (const folder of [this.project, this.env.APPDATA, this.env.TEMP])
      mkdirSync(this.path(folder), { recursive: true });
  }

  /** Where a file of the profile lies on this machine. */
  path(file) {
    return this.wine.path(win32.resolve(this.home, file));
  }

  write(file, content) {
    this.wine.sandbox.write(this.path(file), content);
  }

  read(file) {
    return this.wine.sandbox.read(this.path(file));
  }

  start(program, args, { env = {}, ...options } = {}) {
    const running = this.wine.start(program, args, { cwd: this.project, env: { ...this.env, ...env }, ...options });
    this.started.push(running);
    return running;
  }

  startBrake(...args) {
    return this.start(WINDOWS.node, [WINDOWS.brake, ...args]);
  }

  brake(...args) {
    return this.startBrake(...args).done;
  }

  async status() {
    return JSON.parse((await this.brake("status", "--json")).stdout);
  }

  powerShell(line, options?) {
    return this.start(WINDOWS.powerShell, ["-NoProfile", "-NonInteractive", "-Command", line], options).done;
  }

  cmd(line, options?) {
    const args = ["/d", "/s", "/c", `"${line}"`];
    return this.start(WINDOWS.cmd, args, { windowsVerbatimArguments: true, ...options }).done;
  }

  dispose() {
    for (const running of this.started) running.kill();
  }
}
