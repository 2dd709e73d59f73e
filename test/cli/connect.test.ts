import assert from "node:assert/strict";
import { existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { Sandbox } from "../support/sandbox";

const FILE = ".claude/settings.json";
const USERS_HOOK = { matcher: "Bash", hooks: [{ type: "command", command: "audit.sh" }] };
const USERS = JSON.stringify({ model: "opus", hooks: { PreToolUse: [USERS_HOOK] } }, null, 4);

describe("brake connect claude", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const connect = () => sandbox.brake("connect", "claude");
  const disconnect = () => sandbox.brake("disconnect", "claude");

  it("keeps the user's settings and hooks, backs up first, and is idempotent", () => {
    sandbox.write(FILE, USERS, 0o640);
    const [, backup] = /backup is (.*)\./.exec(connect().stdout);
    assert.equal(sandbox.read(backup), USERS);
    const connected = sandbox.read(FILE);
    const { model, hooks } = JSON.parse(connected);
    assert.deepEqual([model, hooks.PreToolUse[0], hooks.PreToolUse.length], ["opus", USERS_HOOK, 2]);
    assert.match(hooks.PostToolBatch[0].hooks[0].statusMessage, /answer in VS Code/);
    connect();
    assert.equal(sandbox.read(FILE), connected);
    assert.equal(statSync(sandbox.path(FILE)).mode & 0o777, 0o640);
  });

  it("is asked for by the status until it is done", () => {
    assert.match(sandbox.brake("status").stdout, /No agent is connected, so none is watched/);
    connect();
    assert.equal(sandbox.brake("status").stdout, "OK: no failing actions, and no open stops.\n");
  });

  const asPeopleKeepThem = {
    "on one line": '{"model":"opus"}',
    "with CRLF, tabs and a BOM": '\uFEFF{\r\n\t"model": "opus"\r\n}\r\n',
    "with comments": '// mine\n{\n  "model": "opus" // fast\n}\n',
    empty: "",
  };
  for (const [how, text] of Object.entries(asPeopleKeepThem)) {
    it(`is undone to the byte in a file ${how}`, () => {
      sandbox.write(FILE, text);
      assert.equal(connect().status, 0);
      assert.match(sandbox.read(FILE), /PostToolBatch/);
      if (text.includes("\r")) assert.doesNotMatch(sandbox.read(FILE), /[^\r]\n/);
      disconnect();
      assert.equal(sandbox.read(FILE), text);
    });
  }

  it("warns that Claude Code ignores a file with comments", () => {
    sandbox.write(FILE, asPeopleKeepThem["with comments"]);
    assert.match(connect().stdout, /Warning: .*settings\.json:1 has a comment/);
  });

  it("leaves nothing of its own behind, but keeps what the user has changed since", () => {
    connect();
    disconnect();
    assert.equal(existsSync(sandbox.path(".claude")), false);
    sandbox.write(FILE, USERS);
    connect();
    sandbox.write(FILE, sandbox.read(FILE).replace("opus", "sonnet"));
    connect();
    disconnect();
    assert.deepEqual(JSON.parse(sandbox.read(FILE)), { ...JSON.parse(USERS), model: "sonnet" });
    assert.deepEqual(readdirSync(sandbox.path(".claude")), ["settings.json"]);
  });

  it("writes through a symlink into dotfiles", () => {
    mkdirSync(sandbox.path(".claude"));
    symlinkSync(sandbox.write("dotfiles/claude.json", USERS), sandbox.path(FILE));
    connect();
    assert.match(sandbox.read("dotfiles/claude.json"), /PostToolBatch/);
    disconnect();
    assert.deepEqual([lstatSync(sandbox.path(FILE)).isSymbolicLink(), sandbox.read(FILE)], [true, USERS]);
  });

  it("refuses a file that it cannot parse, naming the line", () => {
    for (const text of [
      '{\n  "a": 1\n  "b": 2\n}',
      '{\n  "a": 1,\n}',
      '{\n\n  "hooks": []\n}',
      '{"hooks": {\n\n"Stop": {}}}',
    ]) {
      sandbox.write(FILE, text);
      const { status, stderr } = connect();
      assert.deepEqual(
        [status, sandbox.read(FILE), readdirSync(sandbox.path(".claude"))],
        [1, text, ["settings.json"]],
      );
      assert.match(stderr, /settings\.json:3: /);
    }
  });

  it("follows CLAUDE_CONFIG_DIR and BRAKE_HOME", () => {
    Object.assign(sandbox.env, { CLAUDE_CONFIG_DIR: sandbox.path("c"), BRAKE_HOME: sandbox.path("b") });
    connect();
    assert.deepEqual(readdirSync(sandbox.home).sort(), ["b", "c"]);
    assert.ok(sandbox.read("c/settings.json").includes(sandbox.path("b/bin/brake")));
  });
});
