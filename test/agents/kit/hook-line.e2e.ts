import assert from "node:assert/strict";
import { copyFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { shellQuote } from "../../../src/system/processes/quoting";
import { brakeOn } from "../../support/platform";
import { hasPowerShell, OFFLINE, POWERSHELL, powerShell } from "../../support/powershell";
import { Sandbox } from "../../support/sandbox";
import { HookedSession } from "../../support/scenario";

const FILES = { claude: ".claude/settings.json", codex: ".codex/hooks.json", gemini: ".gemini/settings.json" };

describe("the hook lines", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox("张 三's ’$home")));
  afterEach(() => sandbox.dispose());
  const handler = (agent, event) => JSON.parse(sandbox.read(FILES[agent])).hooks[event][0].hooks[0];
  const launcherExits = (name, status) => sandbox.write(`.agent-brake/bin/${name}`, `#!/bin/sh\nexit ${status}`, 0o700);

  /** Puts the line of release 0.1.0 into each of an agent's handlers. */
  function asEarlierRelease(agent, launcher) {
    const settings = JSON.parse(sandbox.read(FILES[agent]));
    for (const [event, [{ hooks }]] of Object.entries(settings.hooks)) {
      hooks[0].command = `${launcher} hook ${agent}${event === "PreToolUse" ? " --gate" : ""} || exit 0`;
      delete hooks[0].shell;
      if (agent === "claude" && event === "SessionEnd") delete hooks[0].timeout;
    }
    sandbox.write(FILES[agent], JSON.stringify(settings));
  }

  it("stay as they were for Codex, which would ask for its approval again", () => {
    const env = { BRAKE_HOME: `${sandbox.dir}/ours` };
    brakeOn("linux", sandbox, ["connect", "codex"], { env });
    assert.deepEqual(handler("codex", "SessionEnd"), {
      type: "command",
      command: `${sandbox.dir}/ours/bin/brake hook codex || exit 0`,
      timeout: 3,
    });
    assert.equal(handler("codex", "PreToolUse").command, `${sandbox.dir}/ours/bin/brake hook codex --gate || exit 0`);
  });

  it("fail at the end of a Claude Code session only if a stop ended it", () => {
    sandbox.brake("connect", "claude");
    const { command } = handler("claude", "SessionEnd");
    const statusAfter = (status) => launcherExits("brake", status) && sandbox.run("/bin/sh", ["-c", command]).status;
    assert.deepEqual([0, 2, 75, 127].map(statusAfter), [0, 0, 1, 0]);
  });

  it("serve a host and a container that share an agent's folder, and say so where we are not installed", () => {
    sandbox.brake("connect", "claude");
    const onHost = sandbox.read(FILES.claude);
    const container = { HOME: `${sandbox.dir}/node`, CLAUDE_CONFIG_DIR: sandbox.path(".claude") };
    const send = (event, env) => {
      const input = new HookedSession(sandbox).payload(event);
      return sandbox.run("/bin/sh", ["-c", handler("claude", event).command], { input, env });
    };
    assert.match(JSON.parse(send("SessionStart", container).stdout).systemMessage, /is not watching/);
    const headless = send("SessionEnd", { ...container, CLAUDE_CODE_ENTRYPOINT: "sdk-cli" });
    assert.equal(headless.status, 1);
    assert.match(headless.stderr, /Run here: brake connect claude/);

    sandbox.call(["connect", "claude"], { env: container });
    assert.equal(sandbox.read(FILES.claude), onHost);
    for (const env of [container, {}]) {
      send("SessionStart", env);
      assert.equal(JSON.parse(sandbox.call(["status", "--json"], { env }).stdout).sessions.length, 1);
    }
  });

  it("are left as they are for Codex, and pass the doctor, where they name the launcher in full", () => {
    sandbox.brake("connect", "codex");
    asEarlierRelease("codex", shellQuote(sandbox.path(".agent-brake/bin/brake")));
    const before = sandbox.read(FILES.codex);
    assert.doesNotMatch(sandbox.brake("connect", "codex").stdout, /missing or changed/);
    assert.equal(sandbox.read(FILES.codex), before);
  });

  (hasPowerShell ? describe : describe.skip)("on Windows, in PowerShell", () => {
    const onWindows = (args) => brakeOn("win32", sandbox, args);
    /** Only Windows runs a batch file, so the other launcher stands in for it. */
    const standIn = () =>
      copyFileSync(sandbox.path(".agent-brake/bin/brake"), sandbox.path(".agent-brake/bin/brake.cmd"));
    const givePowerShell = () => {
      const program = sandbox.write("bin/powershell.exe", `#!/bin/sh\nexec '${POWERSHELL}' "$@"`, 0o700);
      Object.assign(sandbox.env, OFFLINE, { PATH: `${dirname(program)}:${sandbox.env.PATH}` });
    };
    const windowsWord = () => `"${sandbox.path(".agent-brake/bin/brake.cmd")}"`;

    it("reach the hook of every agent, as the doctor proves through that shell", () => {
      for (const agent of Object.keys(FILES)) onWindows(["connect", agent]);
      standIn();
      givePowerShell();
      assert.equal(onWindows(["doctor"]).stdout.match(/Its hook passed our test/g).length, 3);
      assert.equal(handler("claude", "PreToolUse").shell, "powershell");
    });

    it("block nothing when the launcher fails or is gone", () => {
      onWindows(["connect", "claude"]);
      const input = new HookedSession(sandbox).payload("PreToolUse");
      const outcome = (event) => {
        const { status, stdout } = powerShell(sandbox, handler("claude", event).command, { input });
        return [status, stdout];
      };
      rmSync(sandbox.path(".agent-brake/bin/brake.cmd"));
      assert.deepEqual(["PreToolUse", "SessionEnd"].flatMap(outcome), [0, "", 0, ""]);
      launcherExits("brake.cmd", 75);
      assert.deepEqual(["PreToolUse", "SessionEnd"].flatMap(outcome), [0, "", 1, ""]);
    });

    it("fail the doctor's probe as release 0.1.0 wrote them", () => {
      onWindows(["connect", "claude"]);
      asEarlierRelease("claude", windowsWord());
      standIn();
      givePowerShell();
      const { status, stdout } = onWindows(["doctor"]);
      assert.equal(status, 1);
      assert.match(stdout, /The installed hook does not work: ParserError/);
      assert.match(stdout, /Run: brake connect claude/);
    });

    it("take arguments through brake.ps1 as they were typed, and hand back the status", () => {
      givePowerShell();
      onWindows(["connect", "claude"]);
      standIn();
      const script = sandbox.path(".agent-brake/bin/powershell/brake.ps1");
      const line = `& $env:SCRIPT record 007 --kind auth --error 'a&b "c" %PATH% 中'; & $env:SCRIPT check 007; exit $LASTEXITCODE`;
      assert.equal(powerShell(sandbox, line, { env: { SCRIPT: script } }).status, 2);
      const [{ action, error }] = sandbox.status().stops;
      assert.deepEqual([action, error], ["007", 'a&b "c" %PATH% 中']);
    });
  });
});
