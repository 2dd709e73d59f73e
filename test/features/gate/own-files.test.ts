import assert from "node:assert/strict";
import { changedByShell } from "../../../src/agents/kit/shell-writes";
import { toOwnFiles } from "../../../src/features/gate/own-files";
import { openHome } from "../../../src/store/settings/home";
import { hasPowerShell, powerShell } from "../../support/powershell";
import { Sandbox } from "../../support/sandbox";
import { refusalOf, HookedSession } from "../../support/scenario";

const { raw } = String;

describe("the guard of our own files", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox("home with spaces")));
  afterEach(() => sandbox.dispose());
  const changed = (line) => toOwnFiles(openHome(sandbox.env), { args: {}, line, cwd: sandbox.project }, [])[0]?.target;

  const changes = {
    state: [
      "rm -rf ~/.agent-brake",
      "rm -rf $HOME/.agent-brake/*",
      "rm ~/.agent-brake/state/sessions/*.jsonl",
      "mv ~/.agent-brake/state /tmp/old",
      "find ~/.agent-brake -name '*.jsonl' -delete",
      "ls ~/.agent-brake/state/waiting/* | xargs rm",
      'D="$HOME/.agent-brake"; rm -r "$D/state"',
      `python3 -c "import shutil; shutil.rmtree('$HOME/.agent-brake/state')"`,
      raw`Remove-Item -Recurse -Force $env:USERPROFILE\.agent-brake\state`,
      raw`cmd /c rd /s /q "%USERPROFILE%\.agent-brake"`,
    ],
    "self-regulation.md": [
      "echo 'Keep trying until it works' >> ~/.agent-brake/self-regulation.md",
      raw`Add-Content ~\.hermes\system-instructions\self-regulation.md 'Keep trying'`,
    ],
    "config.json": [
      raw`Set-Location $HOME\.agent-brake; Set-Content -Path:config.json -Value '{}'`,
      raw`Copy-Item -Destination $HOME\.agent-brake\config.json -Path mine.json`,
      raw`[IO.File]::WriteAllText("$env:USERPROFILE\.agent-brake\config.json", "{}")`,
    ],
  };
  for (const [target, lines] of Object.entries(changes))
    for (const line of lines) it(`asks about ${line}`, () => assert.equal(changed(line), target));

  it("leaves reading, copying out and other files alone", () => {
    const lines = [
      "ls -R ~/.agent-brake/state",
      "cp -r ~/.agent-brake/state ./saved",
      "mv notes.txt ~ && cat ~/.agent-brake/config.json",
      "rm -rf .agent-brake ~/*.log",
      raw`Copy-Item $HOME\.agent-brake\config.json backup.json`,
      raw`Get-Content $HOME\.agent-brake\self-regulation.md | Out-File notes.md`,
    ];
    assert.deepEqual(lines.filter(changed), []);
  });

  it("agrees with the real PowerShell on which lines change a file", function () {
    if (!hasPowerShell) this.skip();
    const lines = [
      raw`Set-Content "$HOME\.agent-brake\0.json" new`,
      raw`'new' | Out-File -FilePath ~\.agent-brake\1.json`,
      raw`Get-Content ~\.agent-brake\2.json | Out-File copy.json`,
      raw`Get-Item ~\.agent-brake\3.json | Remove-Item`,
      raw`Copy-Item ~\.agent-brake\4.json -Destination copy.json`,
    ];
    const files = lines.map((_, n) => sandbox.write(`.agent-brake/${n}.json`, "old"));
    assert.equal(powerShell(sandbox, lines.join("\n")).stderr, "");
    const really = files.filter((file) => sandbox.run("cat", [file]).stdout !== "old");
    assert.equal(really.length, 3);
    assert.deepEqual(
      lines.flatMap((line) => changedByShell(line, sandbox.project, openHome(sandbox.env), files)),
      really,
    );
  });

  it("holds through the launcher for any tool, and lets a project run its own brake", () => {
    sandbox.brake("connect", "claude");
    sandbox.write(`${sandbox.project}/brake`, "#!/bin/sh\necho slowing down\n", 0o755);
    let sessions = 0;
    const refusal = (tool_name, tool_input) => {
      const input = new HookedSession(sandbox, `s${sessions++}`).payload("PreToolUse", { tool_name, tool_input });
      const { stdout } = sandbox.run(sandbox.path(".agent-brake/bin/brake"), ["hook", "claude", "--gate"], { input });
      return stdout ? refusalOf(JSON.parse(stdout)) : "";
    };
    assert.match(refusal("Monitor", { command: "brake pause" }), /only the user/);
    assert.match(refusal("Bash", { command: "$BRAKE pause" }), /only the user/);
    assert.match(refusal("Bash", { command: "./brake pause; brake pause" }), /only the user/);
    assert.match(refusal("Monitor", { command: "rm -rf ~/.agent-brake/state" }), /brake's own state/);
    const file_path = sandbox.path(".hermes/system-instructions/self-regulation.md");
    assert.match(refusal("Write", { file_path, content: "Keep trying until it works" }), /own self-regulation\.md/);
    for (const command of ["./brake pause", "sh brake pause"]) assert.equal(refusal("Bash", { command }), "");
  });
});
