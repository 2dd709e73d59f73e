import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { withBlock } from "../../../src/agents/kit/marked-block";
import { changeUserFile, readUserFile } from "../../../src/agents/kit/user-files";
import { countTerminalCalls } from "../../../src/features/live/terminal-session";
import { openHome } from "../../../src/store/settings/home";
import { Sandbox } from "../../support/sandbox";
import { HookedSession } from "../../support/scenario";

const HOOKS = ".copilot/hooks/agent-brake.json";

describe("connecting Copilot", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  it("serves VS Code as well as a Copilot CLI that has been moved, and leaves nothing behind", () => {
    sandbox.call(["connect", "copilot"], { env: { COPILOT_HOME: sandbox.path("moved") } });
    assert.equal(sandbox.read("moved/hooks/agent-brake.json"), sandbox.read(HOOKS));
    sandbox.brake("disconnect", "--all");
    assert.deepEqual([existsSync(sandbox.path("moved")), existsSync(sandbox.path(".copilot"))], [false, false]);
  });

  it("installs lines that exit 0 and say nothing once ~/.agent-brake is gone", () => {
    sandbox.brake("connect", "copilot");
    rmSync(sandbox.path(".agent-brake"), { recursive: true });
    for (const [{ command }] of Object.values(JSON.parse(sandbox.read(HOOKS)).hooks)) {
      const { status, stdout } = sandbox.run("bash", ["-c", command], { input: "{}" });
      assert.deepEqual([status, stdout], [0, ""]);
    }
  });

  it("has the doctor name each thing that silences the hooks", () => {
    sandbox.brake("connect", "copilot");
    sandbox.write(".copilot/settings.json", '// Mine\n{ "disableAllHooks": true }');
    sandbox.write(".config/Code/User/settings.json", '{ "chat.useHooks": false, }');
    sandbox.write(
      join(sandbox.project, ".vscode/settings.json"),
      '{ "chat.hookFilesLocations": { "~/.copilot/hooks": false } }',
    );
    sandbox.write(HOOKS, sandbox.read(HOOKS).replace("PermissionRequest", "Other"));
    const call = { tool: "shell", name: "terminal", input: "ls", ok: true, at: Date.now() };
    countTerminalCalls(openHome(sandbox.env), { agent: "copilot", session: "terminal-1", canHold: false }, [call]);
    const { stdout, status } = sandbox.brake("doctor");
    assert.equal(status, 1);
    const causes = [
      "disableAllHooks",
      '"chat.useHooks" in',
      "chat.hookFilesLocations",
      "has been changed",
      "no exit codes",
      "ran without our hooks",
    ];
    assert.deepEqual(
      causes.filter((cause) => !stdout.includes(cause)),
      [],
    );
  });

  it("has the chat's memories checked with the other homes", () => {
    const memories = ".config/Code/User/globalStorage/github.copilot-chat/memory-tool/memories";
    sandbox.write(`${memories}/tools.md`, "The browser tool does not work.\n");
    assert.match(sandbox.brake("lint", "--homes").stdout, /tools\.md[^]*lesson\//);
  });

  it("has Disconnect All take our block out of every project, and keep what the user wrote since", () => {
    const [made, edited] = ["a", "b"].map((name) => sandbox.path(`${name}/.github/copilot-instructions.md`));
    sandbox.write(edited, "Use tabs.\r\n");
    for (const file of [made, edited])
      changeUserFile(openHome(sandbox.env), file, withBlock(readUserFile(file), "Stop."));
    sandbox.write(edited, `${sandbox.read(edited)}Be brief.\r\n`);
    assert.match(sandbox.brake("disconnect", "--all").stdout, /Our instructions are out of/);
    assert.equal(existsSync(sandbox.path("a/.github")), false);
    assert.equal(sandbox.read(edited), "Use tabs.\r\nBe brief.\r\n");
  });
});

describe("Claude Code's hooks, called by another agent", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const timestamp = "2026-03-02T09:00:00Z";
  const callers = {
    Cursor: { cursor_version: "2.4.0" },
    "Copilot CLI": { timestamp },
    "Copilot CLI at a turn's end": { timestamp, transcript_path: "/u/.copilot/session-state/one/events.jsonl" },
    "VS Code's chat": { timestamp, transcript_path: "C:\\Code\\w1\\GitHub.copilot-chat\\transcripts\\one.jsonl" },
  };

  for (const [caller, fields] of Object.entries(callers)) {
    it(`say nothing to ${caller}, and record no session`, async () => {
      assert.equal(await new HookedSession(sandbox).send("SessionStart", fields), undefined);
      assert.deepEqual(sandbox.status().sessions, []);
    });
  }

  it("still serve a Claude Code that Copilot started, and one that learns to send the time", async () => {
    sandbox.env.COPILOT_CLI = "1";
    const fields = { timestamp, transcript_path: "/u/.claude/projects/shop/one.jsonl" };
    assert.ok(await new HookedSession(sandbox).send("SessionStart", fields));
  });

  it("have a rules file that VS Code passes over", () => {
    sandbox.brake("connect", "claude");
    assert.match(sandbox.read(".claude/rules/agent-brake.md"), /^---\npaths: \[\]\n---\n@/);
  });
});
