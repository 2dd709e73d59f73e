import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../support/sandbox";
import { attend, contextOf, HookedSession, refusalOf, times } from "../support/scenario";
import { until } from "../support/wait";

describe("the life of a stop", () => {
  let sandbox, session;
  beforeEach(() => {
    sandbox = new Sandbox();
    session = new HookedSession(sandbox);
  });
  afterEach(() => sandbox.dispose());
  const stopUnattended = async (...args) => {
    const reply = await (await session.loop(...args)).reply;
    return { ...sandbox.status().stops[0], reply };
  };

  it("ends the turn when nobody attends, says how to go on, and refuses later calls but for a question", async () => {
    const { id, reply } = await stopUnattended();
    assert.equal(reply.continue, false);
    assert.match(
      reply.stopReason,
      new RegExp(`“make” failed 3 times.*no rule to make target.*send a message.*brake answer ${id}`),
    );
    assert.match(refusalOf(await session.before("ls")), /Stopped/);
    assert.equal(await session.send("PreToolUse", { tool_name: "AskUserQuestion", tool_input: {} }), undefined);
  });

  it("is closed by a person's prompt, but not by a machine's", async () => {
    await stopUnattended();
    await session.prompt("<task-notification>\n<status>completed</status>");
    assert.equal(sandbox.status().stops.length, 1);
    await session.prompt("Use ninja.");
    assert.deepEqual([sandbox.status().stops, sandbox.status().actions], [[], []]);
    assert.equal(await session.before("ls"), undefined);
  });

  it("is closed by the reply to the agent's own question", async () => {
    await stopUnattended();
    const asked = {
      tool_name: "AskUserQuestion",
      tool_input: {},
      tool_use_id: "q",
      tool_response: "User has answered: ninja",
    };
    assert.equal(await session.send("PostToolBatch", { tool_calls: [asked] }), undefined);
    assert.deepEqual(sandbox.status().stops, []);
  });

  it("gives a late answer to exactly one of the hooks that come for it, as it was typed", async () => {
    const { id } = await stopUnattended();
    const answer = "Use token=abc123def456\nand 中文";
    sandbox.brake("answer", id, answer);
    const replies = await Promise.all(times(6, (i) => session.pass(`echo ${i}`)));
    assert.equal(replies.filter((reply) => contextOf(reply)?.includes(answer)).length, 1);
  });

  it("doubles the thresholds on Continue, until the action succeeds", async () => {
    sandbox.brake("continue", (await stopUnattended()).id);
    for (let i = 0; i < 5; i++) assert.equal((await session.fail())?.continue, undefined);
    assert.equal((await session.fail()).continue, false);
    sandbox.brake("continue", sandbox.status().stops[0].id);
    await session.pass();
    assert.equal((await stopUnattended()).count, 3);
  });

  it("refuses calls after brake stop, until the next prompt", async () => {
    sandbox.brake("stop", (await stopUnattended()).id);
    assert.deepEqual(sandbox.status().stops, []);
    assert.match(refusalOf(await session.before("ls")), /next message/);
    await session.prompt("Go on.");
    assert.equal(await session.before("ls"), undefined);
  });

  it("is closed by a reset, and expires with its session", async () => {
    await stopUnattended();
    sandbox.brake("reset", "make");
    assert.deepEqual(sandbox.status().stops, []);
    const { id } = await stopUnattended();
    await session.send("SessionEnd");
    assert.equal(sandbox.brake("answer", id, "late").status, 0);
  });

  it("expires when its agent was killed, or has long been silent", async () => {
    const agent = sandbox.start("sleep", ["600"]);
    sandbox.env.CLAUDE_PID = String(agent.child.pid);
    assert.ok((await stopUnattended()).id);
    agent.kill();
    await agent.done;
    assert.deepEqual(sandbox.status().stops, []);
    delete sandbox.env.CLAUDE_PID;
    assert.ok((await stopUnattended()).id);
    sandbox.write(".agent-brake/config.json", '{ "goneMinutes": 0.01 }');
    await until("the stop to expire", () => sandbox.status().stops.length === 0);
  });

  it("counts nothing for a paused session, and goes on counting the others", async () => {
    await stopUnattended();
    assert.equal(sandbox.brake("pause", "--session", session.id).status, 0);
    assert.equal((await stopUnattended()).id, undefined);
    assert.equal((await (await new HookedSession(sandbox, "other").loop()).reply).continue, false);
    sandbox.brake("resume");
    assert.equal((await stopUnattended()).reply.continue, false);
  });

  it("keeps sessions and subagents apart", async () => {
    const other = new HookedSession(sandbox, "../other session");
    await session.fail("make", "secret plan");
    await session.fail("make", "secret plan");
    assert.equal(await session.fail("make", "secret plan", { agent_id: "sub" }), undefined);
    assert.equal(await other.fail("cargo build"), undefined);
    assert.doesNotMatch(contextOf(await other.send("SessionStart")), /“make”/);
    const asked = sandbox.call(["status"], { env: { CLAUDE_CODE_SESSION_ID: other.id } });
    assert.match(asked.stdout, /^“cargo build”[^\n]*\n$/);
    assert.match(contextOf(await session.send("SessionStart", { source: "compact" })), /“make”: 2 failed/);
  });

  it("is shared by hooks that run in parallel", async () => {
    await Promise.all(times(8, () => session.fail()));
    assert.equal(sandbox.status().stops.length, 1);
    assert.equal(sandbox.status().actions[0].count, 8);
  });

  it("is rebuilt from the log, past a torn line and without the checkpoint", async () => {
    for (let i = 0; i < 3; i++)
      await session.send("PostToolBatch", {
        tool_calls: times(9, (j) => HookedSession.step(`echo ${i} ${j}`, "ok").tool_calls[0]),
      });
    await session.fail();
    appendFileSync(
      sandbox.path(`.agent-brake/state/sessions/claude.${session.id}.jsonl`),
      '{"v":99,"at":1,"type":"end"}\n{"v":1,"at":1,"type":"call"}\n{"v":1,"ty',
    );
    await session.fail();
    await session.fail();
    const before = sandbox.status();
    assert.equal(before.stops.length, 1);
    rmSync(sandbox.path(".agent-brake/state/checkpoints"), { recursive: true });
    assert.deepEqual(sandbox.status(), before);
  });

  it("writes no secret and no escape sequence to disk or screen", async () => {
    const { reply } = await stopUnattended(
      "deploy --password hunter2secret https://me:s3cr3tpw@example.test",
      "\x1b]0;title\x07error: bad key ghp_abcdefghijklmnop1234",
    );
    const root = sandbox.path(".agent-brake");
    const files = readdirSync(root, { recursive: true })
      .map((name) => join(root, name))
      .filter((file) => statSync(file).isFile());
    const all = [
      reply.stopReason,
      sandbox.brake("log").stdout,
      ...files.map((file) => readFileSync(file, "utf8")),
    ].join("\n");
    for (const hidden of ["hunter2secret", "s3cr3tpw", "ghp_abc", "\x1b", "\\u001b"])
      assert.ok(!all.includes(hidden), hidden);
    assert.match(all, /\[redacted\]/);
  });

  it("is traced with session, action, count, rule, injection and version", async () => {
    sandbox.brake("answer", (await stopUnattended()).id, "Use ninja.");
    await session.pass("ninja");
    const trace = sandbox
      .brake("log", "--json")
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const version = sandbox.brake("--version").stdout.trim();
    assert.ok(
      trace.every((line) => line.session === "claude.session-1" && line.action === "make" && line.version === version),
    );
    assert.deepEqual(
      trace.map(({ type, rule, count, injected }) => [type, rule, count, injected]),
      [
        ["hint", "ladder", 2, true],
        ["stop", "limit", 3, false],
        ["release", "limit", 3, true],
        ["close", "limit", 3, false],
        ["deliver", "limit", 3, true],
      ],
    );
  });

  describe("while attended", () => {
    it("holds the session's other subagents too, and lets all go on the answer", async () => {
      const watch = await attend(sandbox);
      const { reply } = await session.loop(undefined, undefined, { agent_id: "one" });
      const { id } = await watch.nextStop();
      const sibling = session.before("ls", { agent_id: "two" });
      sandbox.brake("answer", id, "Use ninja.");
      assert.match(contextOf(await reply), /Use ninja\./);
      assert.equal(await sibling, undefined);
      await until("the watch to see it closed", () => watch.latest().stops.length === 0);
    });

    it("lets the agent go when the attendant dies", async () => {
      const watch = await attend(sandbox);
      const { reply } = await session.loop();
      await watch.nextStop();
      watch.kill();
      assert.equal((await reply).continue, false);
    });

    it("lets the agent go when the wait runs out", async () => {
      sandbox.write(".agent-brake/config.json", '{ "holdMinutes": 0.01 }');
      await attend(sandbox);
      assert.equal((await (await session.loop()).reply).continue, false);
    });

    it("is seen after the state directory was deleted", async () => {
      const watch = await attend(sandbox);
      await session.fail();
      await until("the failure", () => watch.latest().actions.length === 1);
      await sandbox.remove(".agent-brake");
      await until("an empty status", () => watch.latest().actions.length === 0);
      await session.fail("ninja");
      await until("the new failure", () => watch.latest().actions[0]?.name === "ninja");
    });
  });

  it("cannot be closed by the agent", async () => {
    times(3, () => sandbox.brake("record", "deploy"));
    sandbox.brake("record", "lint");
    for (const command of ["brake reset deploy", "brake reset --all", "cd x && ~/.agent-brake/bin/brake answer 1 ok"]) {
      assert.match(refusalOf(await session.before(command)), /only the user/, command);
    }
    assert.equal(await session.before("brake reset lint"), undefined);
  });
});
