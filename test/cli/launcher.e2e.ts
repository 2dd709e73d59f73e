import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { Sandbox } from "../support/sandbox";
import { HookedSession, refusalOf } from "../support/scenario";
import { shellQuote } from "../../src/system/processes/quoting";

describe("the installed hook", () => {
  let sandbox, session, hooks;
  beforeEach(() => {
    sandbox = new Sandbox("it's a $home");
    session = new HookedSession(sandbox);
    sandbox.brake("connect", "claude");
    hooks = JSON.parse(sandbox.read(".claude/settings.json")).hooks;
  });
  afterEach(() => sandbox.dispose());
  const run = (event, input, env = {}) =>
    sandbox.run("/bin/sh", ["-c", hooks[event][0].hooks[0].command], { input, env });
  const failure = () => session.payload("PostToolBatch", HookedSession.step("make", "Exit code 2\nerror"));
  const before = (command) => session.payload("PreToolUse", { tool_name: "Bash", tool_input: { command } });
  const blocksNothing = ({ status, stdout }) => assert.deepEqual({ status, stdout }, { status: 0, stdout: "" });
  const useRuntime = (path) => {
    const launcher = ".agent-brake/bin/brake";
    sandbox.write(
      launcher,
      sandbox.read(launcher).replace(/^runtime=.*/m, () => `runtime=${shellQuote(path)}`),
    );
  };

  it("blocks nothing on garbage or empty input, and the fault shows until an event gets through", () => {
    for (const input of [
      "",
      "garbage",
      "[]",
      "null",
      Buffer.from([0xff, 0, 0xfe]),
      '{"hook_event_name":"PostToolBatch"}',
    ]) {
      blocksNothing(run("PostToolBatch", input));
      blocksNothing(run("PreToolUse", input));
    }
    assert.match(sandbox.status().fault, /no session_id/);
    assert.match(sandbox.brake("log").stdout, /fault.*the payload is empty/);
    run("PostToolBatch", failure());
    assert.equal(sandbox.status().fault, null);
  });

  it("blocks nothing when the state directory cannot be written", () => {
    rmSync(sandbox.path(".agent-brake/state"), { recursive: true, force: true });
    sandbox.write(".agent-brake/state", "a file where the folder should be");
    for (let i = 0; i < 4; i++) blocksNothing(run("PostToolBatch", failure()));
    assert.match(sandbox.read(".agent-brake/faults.log"), /ENOTDIR/);
    assert.match(sandbox.brake("doctor").stdout, /state directory cannot be used/);
  });

  it("goes on counting when the state and the settings are corrupt", () => {
    for (const file of [
      `state/sessions/claude.${session.id}.jsonl`,
      `state/checkpoints/claude.${session.id}.json`,
      "state/pause.json",
      "config.json",
    ]) {
      sandbox.write(`.agent-brake/${file}`, "\0{{{ not json");
    }
    blocksNothing(run("PostToolBatch", failure()));
    assert.equal(sandbox.status().actions[0].count, 1);
  });

  it("uses the runtime that connected it when PATH has no Node, whatever NODE_OPTIONS says", () => {
    run("PostToolBatch", failure(), { PATH: "/nowhere", NODE_OPTIONS: "--require /missing.js" });
    assert.equal(sandbox.status().actions[0].count, 1);
  });

  it("blocks nothing with no Node at all, and the doctor names that", () => {
    useRuntime("/gone/node");
    blocksNothing(run("PostToolBatch", failure(), { PATH: "/nowhere" }));
    blocksNothing(run("PreToolUse", before("brake pause"), { PATH: "/nowhere" }));
    assert.match(sandbox.status().fault, /no Node\.js on PATH/);
    sandbox.env.PATH = "/nowhere";
    const { status, stdout } = sandbox.brake("doctor");
    assert.equal(status, 1);
    assert.match(stdout, /hook does not work: no Node\.js on PATH/);
  });

  it("blocks nothing when all of our files are gone", () => {
    rmSync(sandbox.path(".agent-brake"), { recursive: true });
    blocksNothing(run("PreToolUse", before("ls")));
  });

  it("starts no Node before an ordinary call, but does for a stopped session or our own command", async () => {
    const spy = sandbox.write("spy/node", `#!/bin/sh\n: > "$HOME/started"\nexec '${process.execPath}' "$@"\n`, 0o755);
    useRuntime(spy);
    await (
      await new HookedSession(sandbox, "another").loop()
    ).reply;
    const file_path = `${sandbox.project}/src/memory/alloc.c`;
    blocksNothing(run("PreToolUse", session.payload("PreToolUse", { tool_name: "Read", tool_input: { file_path } })));
    for (const command of ["ls", `cat ${file_path}`]) blocksNothing(run("PreToolUse", before(command)));
    assert.equal(existsSync(sandbox.path("started")), false);
    assert.match(
      refusalOf(JSON.parse(run("PreToolUse", before("brake pause `touch x` $(touch x)")).stdout)),
      /only the user/,
    );
    assert.deepEqual([existsSync(sandbox.path("started")), existsSync(`${sandbox.project}/x`)], [true, false]);
    for (const id of ["plain-id", "../odd id"]) {
      session.id = id;
      await (
        await session.loop()
      ).reply;
      assert.match(refusalOf(JSON.parse(run("PreToolUse", before("ls")).stdout)), /Stopped/);
    }
  });

  it("is proved by the doctor, which leaves no session behind", () => {
    assert.match(
      sandbox.brake("doctor").stdout,
      /Claude Code: connected. Its hook passed our test. No session has used it yet.*\n.*trust/,
    );
    run("PostToolBatch", failure());
    const { status, stdout } = sandbox.brake("doctor");
    assert.deepEqual([status, /A session last used it/.test(stdout), sandbox.status().sessions.length], [0, true, 1]);
    sandbox.write(`${sandbox.project}/.claude/settings.local.json`, '{ "disableAllHooks": true }');
    assert.match(sandbox.brake("doctor").stdout, /problem: "disableAllHooks"/);
  });
});
