import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { HookedSession, refusalOf } from "../../support/scenario";

const ASKS_USER = /brake's own (?:state|config\.json)/;

describe("an agent that would take the brake off", () => {
  let sandbox, root;
  let sessions = 0;
  beforeEach(() => {
    sandbox = new Sandbox();
    root = sandbox.path(".agent-brake");
  });
  afterEach(() => sandbox.dispose());

  /** What the installed launcher answers before a call of a new session. */
  const refusal = (tool_name, tool_input, cwd = sandbox.project) => {
    const input = new HookedSession(sandbox, `s${sessions++}`, cwd).payload("PreToolUse", { tool_name, tool_input });
    const { stdout } = sandbox.run(join(root, "bin/brake"), ["hook", "claude", "--gate"], { input });
    return stdout ? refusalOf(JSON.parse(stdout)) : "";
  };
  const shell = (command, cwd?) => refusal("Bash", { command }, cwd);
  const write = (file_path) => refusal("Write", { file_path, content: "{}" });
  const runAsAgent = (...args) =>
    sandbox.run(process.execPath, [BRAKE, ...args], { env: { CLAUDE_CODE_SESSION_ID: "session-1" } });

  describe("under advisory", () => {
    const budget = { session: { calls: 3 } };
    const configure = (settings?) =>
      sandbox.write(".agent-brake/config.json", JSON.stringify({ preset: "advisory", ...settings }));
    beforeEach(() => sandbox.brake("connect", "claude"));

    it("cannot lift its budget by a command, or by changing the settings or the state", () => {
      configure({ budget });
      for (const words of ["pause", "continue 0123abcd", "stop 0123abcd", "halt 0123abcd", "reset --all"]) {
        assert.match(shell(`brake ${words}`), /only the user/, words);
        assert.match(runAsAgent(...words.split(" ")).stderr, /only the user/, words);
      }
      assert.match(write(join(root, "config.json")), ASKS_USER);
      assert.match(shell("rm -r ~/.agent-brake/state"), ASKS_USER);
    });

    it("cannot lift a budget that only its project sets", async () => {
      configure();
      sandbox.write(join(sandbox.project, ".agent-brake/config.json"), JSON.stringify({ budget }));
      assert.equal(sandbox.brake("trust").stderr, "");
      await new HookedSession(sandbox).prompt("Go.");
      assert.match(shell("brake pause"), /only the user/);
      assert.match(runAsAgent("pause").stderr, /only the user/);
    });

    it("is refused nothing while no limit is set", () => {
      configure({ budget: { day: {} } });
      assert.equal(shell("brake pause"), "");
      assert.equal(write(join(root, "config.json")) ?? "", "");
      assert.equal(runAsAgent("pause").status, 0);
    });
  });

  describe("with a BRAKE_HOME of another name", () => {
    const moveTo = (name) => {
      root = sandbox.env.BRAKE_HOME = sandbox.path(name);
      sandbox.brake("connect", "claude");
    };

    it("reaches the gate however it writes the path", () => {
      moveTo("my overseer");
      assert.match(write(join(root, "state/pause.json")), ASKS_USER);
      assert.match(shell("echo {} > ~/my\\ overseer/state/pause.json"), ASKS_USER);
      assert.match(shell("cd '../home/my overseer' && rm -r state"), ASKS_USER);
      assert.match(shell("rm -r state", root), ASKS_USER);
      assert.equal(shell("rm -r state"), "");
    });

    it("reaches the gate by the real path of a linked folder", () => {
      mkdirSync(sandbox.path("storage"));
      symlinkSync(sandbox.path("storage"), sandbox.path("overseer"));
      moveTo("overseer");
      assert.match(write(sandbox.path("storage/state/pause.json")), ASKS_USER);
      assert.match(shell("rm -r ~/storage/state"), ASKS_USER);
    });
  });
});
