import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { messageReader } from "../../../src/agents/hermes/state-db";
import { BRAKE, Sandbox } from "../../support/sandbox";
import { times } from "../../support/scenario";

const WRITE = `
import json, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.executescript("""PRAGMA journal_mode = WAL;
  CREATE TABLE sessions (id, started_at, input_tokens, output_tokens, api_call_count);
  CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, tool_call_id, timestamp)""")
for start, (id, rows) in enumerate(json.load(sys.stdin).items()):
    calls = sum(row["role"] == "assistant" for row in rows)
    database.execute("INSERT INTO sessions VALUES (?, ?, ?, ?, ?)", (id, start, 900 * calls, 100 * calls, calls))
    for at, row in enumerate(rows):
        fields = [row.get(name) for name in ("role", "content", "tool_calls", "tool_call_id")]
        database.execute("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?)", (id, *fields, 1.79e9 + at))
database.commit()
`;

const exchange = (name, args, result) => [
  { role: "assistant", tool_calls: JSON.stringify([{ id: "c", function: { name, arguments: JSON.stringify(args) } }]) },
  { role: "tool", tool_call_id: "c", content: JSON.stringify(result) },
];
const passing = (i) => exchange("terminal", { command: `echo ${i}` }, { output: `第 ${i}`, exit_code: 0 });
const failing = exchange("terminal", { command: "make" }, { output: "error: 没有规则", exit_code: 2 });

describe("Hermes' state.db", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox("home #1 ?")));
  afterEach(() => sandbox.dispose());
  const store = (sessions) => {
    mkdirSync(sandbox.path(".hermes"));
    const input = JSON.stringify(sessions);
    assert.equal(sandbox.run("python3", ["-c", WRITE, sandbox.path(".hermes/state.db")], { input }).stderr, "");
  };

  it("is audited on any Node.js, with each loop's share of its session's tokens", () => {
    store({
      empty: [],
      short: [...passing(0), ...times(4, failing).flat()],
      long: [...times(600, passing).flat(), ...times(3, failing).flat()],
      healthy: passing(0),
    });
    const { stdout } = sandbox.brake("audit");
    assert.match(stdout, /Read 4 sessions.* 2 of the others had 2 loops, which took about 7,000 tokens/);
    assert.match(stdout, /failed 4 times with “error: 没有规则”.*about 4,000 tokens\n {2}The whole session took 5,000/);
    assert.match(stdout, /about 3,000 tokens\n {2}The whole session took 603,000/);
    const [{ estimatedTokens }] = JSON.parse(sandbox.brake("audit", "--json").stdout).looped[0].loops;
    assert.equal(estimatedTokens, 4000);
  });

  it("gives a past session Hermes' own dollars, or else those of its model", () => {
    store({ billed: passing(0), unpriced: passing(1) });
    const priced = `import sqlite3, sys, time
sqlite3.connect(sys.argv[1]).executescript(f"""ALTER TABLE sessions ADD model DEFAULT 'claude-haiku-4-5';
  ALTER TABLE sessions ADD estimated_cost_usd DEFAULT 0;
  UPDATE sessions SET estimated_cost_usd = 0.645 WHERE id = 'billed';
  UPDATE sessions SET started_at = {time.time()};
  UPDATE messages SET timestamp = {time.time()}""")`;
    assert.equal(sandbox.run("python3", ["-c", priced, sandbox.path(".hermes/state.db")]).stderr, "");
    const [{ tokens, dollars }] = JSON.parse(sandbox.brake("usage", "--by", "agent", "--json").stdout);
    assert.deepEqual([tokens, dollars], [2000, 0.6464]);
  });

  it("is read with the Python that Hermes brings, where PATH has none", () => {
    store({ short: times(3, failing).flat() });
    const python = sandbox.run("python3", ["-c", "import sys; print(sys.executable)"]).stdout.trim();
    mkdirSync(sandbox.path(".hermes/hermes-agent/venv/bin"), { recursive: true });
    symlinkSync(python, sandbox.path(".hermes/hermes-agent/venv/bin/python3"));
    assert.match(sandbox.run(process.execPath, [BRAKE, "audit"], { env: { PATH: "" } }).stdout, /had 1 loop/);
  });

  it("knows a tool that was reached through tool_call, and a reply to several questions", () => {
    const click = { name: "computer_use", arguments: { action: "click", coordinate: [3, 4] } };
    const eventOf = (...args) => exchange(...args).flatMap(messageReader())[0];
    const direct = eventOf(click.name, click.arguments, { ok: false });
    assert.ok(direct.call.gui);
    const asText = { ...click, arguments: JSON.stringify(click.arguments) };
    for (const args of [click, asText, { calls: [click] }, { calls: JSON.stringify([click]) }])
      assert.deepEqual(eventOf("tool_call", args, { ok: false }), direct);
    assert.equal(eventOf("tool_call", { calls: [click, click] }, {}).call.name, "tool_call");
    assert.equal(eventOf("clarify", {}, { responses: [{ user_response: "Yes" }] }).type, "prompt");
  });
});
