import assert from "node:assert/strict";
import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseBlacklist } from "../../../src/learning/blacklist/parse";
import { Sandbox } from "../../support/sandbox";
import { HookedSession } from "../../support/scenario";
import { configure } from "../../support/spending";

const CONFIG = ".agent-brake/config.json";

describe("a slip", () => {
  let sandbox;
  let sessions = 0;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const newSession = () => new HookedSession(sandbox, `session-${++sessions}`);
  const fault = () => sandbox.status().fault;

  /** How many calls a session makes before it is stopped, or 5 if it is not. */
  async function callsAllowed(session = newSession()) {
    let calls = 1;
    while (calls < 5 && (await session.pass(`make part${calls}`))?.continue !== false) calls++;
    return calls;
  }

  function assertShown(pattern) {
    assert.match(fault(), pattern);
    const { status, stdout } = sandbox.brake("doctor");
    assert.match(stdout, pattern);
    assert.equal(status, 1);
  }

  describe("in the settings", () => {
    const SLIPS = [
      [
        '{ "limit": 4 "budget": { "turn": { "calls": 30 } } }',
        /comma expected.*last good settings hold, with their budget/,
      ],
      ["", /this file is empty/],
      ['{ "budget": { "turn": { "cals": 30 } } }', /"budget.turn.cals" is not a setting/],
      ['{ "budgte": { "turn": { "calls": 30 } } }', /"budgte" is not a setting/],
      ['{ "budget": { "calls": 30 } }', /"budget.calls" is not a setting/],
      ['{ "budget": { "turn": { "calls": "many" } } }', /its last good value, 2, holds/],
      ['{ "budget": null }', /must be an object/],
      ['{ "budget": { "turn": { "calls": 2 } }, "budget": { "day": { "calls": 900 } } }', /given twice/],
    ];

    it("leaves the last good limit in force, and shows until it is mended", async () => {
      configure(sandbox, { budget: { turn: { calls: 2 } } });
      assert.equal(await callsAllowed(), 2);
      for (const [text, said] of SLIPS) {
        sandbox.write(CONFIG, text);
        assert.equal(await callsAllowed(), 2, text);
        assertShown(said);
      }
      rmSync(sandbox.path(CONFIG));
      symlinkSync(sandbox.path("dotfiles/gone.json"), sandbox.path(CONFIG));
      assert.equal(await callsAllowed(), 2);
      assertShown(/a link to one that is gone/);
      rmSync(sandbox.path(CONFIG));
      assert.deepEqual([await callsAllowed(), fault()], [5, null]);
    });

    it("does not lose a limit that was set in the same edit", async () => {
      sandbox.write(CONFIG, '{ "limit": 4\n "enabled": false, "budget": { "turn": { "calls": 2 } } }');
      assert.equal(await callsAllowed(), 2);
    });

    it("does not end a grant, as removing the limit does", async () => {
      const budget = { session: { calls: 2 } };
      configure(sandbox, { budget });
      const session = newSession();
      await callsAllowed(session);
      sandbox.brake("continue", sandbox.status().stops[0].id);
      sandbox.write(CONFIG, "{");
      await session.prompt("Go on.");
      configure(sandbox, { budget, limit: 4 });
      await session.prompt("Go on.");
      assert.deepEqual(sandbox.status().stops, []);
      configure(sandbox, {});
      await session.prompt("Go on.");
      configure(sandbox, { budget });
      assert.match((await session.prompt("Go on.")).stopReason, /2 of 2 calls/);
    });

    it("shows for a project that was accepted, and so does a damaged record of acceptance", async () => {
      const file = join(sandbox.project, CONFIG);
      sandbox.write(file, '{ "budget": { "turn": { "calls": 2 } } }');
      sandbox.brake("trust");
      sandbox.write(file, "<<<<<<< HEAD");
      assert.equal(await callsAllowed(), 2);
      assertShown(/not valid JSON/);
      sandbox.write(".agent-brake/trusted-projects.json", "{");
      assertShown(/trusted-projects.json is damaged/);
    });

    it("is none if the blacklist has tab indents, capitals or a number in quotes", () => {
      const clean =
        "version: 1\nseverity:\n  lesson/*: error\nrules:\n  - id: a\n    message: No.\n    phrases: [force push]\n";
      const expected = parseBlacklist(clean);
      assert.equal(expected.blacklist.rules.length, 1);
      const variants = [
        clean.replaceAll("  ", "\t"),
        clean.replace(/^ {2}/gm, "\t"),
        clean.replace("error", "Error"),
        clean.replace("1", '"1"'),
      ];
      const gist = ({ findings, blacklist }) => [findings, blacklist?.severity, blacklist?.rules.map(({ id }) => id)];
      for (const text of variants) assert.deepEqual(gist(parseBlacklist(text)), gist(expected), text);
      const mistaken = variants[0].replace("phrases", "phrasse");
      const marked = parseBlacklist(mistaken).findings.map(({ start, end }) => mistaken.slice(start, end));
      assert.ok(marked.includes("phrasse"), marked.join());
    });
  });

  it("that takes our hooks out of an agent's settings shows until it is connected or disconnected", () => {
    const settings = ".claude/settings.json";
    sandbox.brake("connect", "claude");
    const connected = JSON.parse(sandbox.read(settings));
    assert.equal(fault(), null);
    for (const [replaced, said] of [
      [JSON.stringify({ hooks: { SessionStart: connected.hooks.SessionStart } }), /our hook is missing/],
      [JSON.stringify({ ...connected, disableAllHooks: true }), /keeps our hooks from running/],
      ["{ broken", /settings\.json/],
      ["{}", /Claude Code was connected, but our hooks are gone/],
    ]) {
      sandbox.write(settings, replaced);
      assertShown(said);
    }
    sandbox.brake("connect", "claude");
    assert.equal(fault(), null);
    for (const how of ["claude", "--all"]) {
      sandbox.brake("connect", "claude");
      rmSync(sandbox.path(settings));
      sandbox.brake("disconnect", how);
      assert.equal(fault(), null);
    }
  });

  it("that overwrites the ledger is a fault", () => {
    for (const content of ["\0".repeat(300), "garbage\n"]) {
      sandbox.write(".agent-brake/state/usage/2026-03-02.jsonl", content);
      assert.match(sandbox.status().fault, /not fully known: it is damaged/);
    }
  });

  it("that leaves the ledger unreadable hides no stop, and the day's limit holds for each session", async () => {
    configure(sandbox, { budget: { day: { calls: 3 } } });
    await newSession().pass();
    assert.equal(await callsAllowed(), 2);
    const folder = sandbox.path(".agent-brake/state/usage");
    const file = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".jsonl")),
    );
    rmSync(file);
    mkdirSync(file);
    assertShown(/jsonl cannot be read/);
    assert.equal(sandbox.status().stops.length, 1);
    const session = newSession();
    assert.equal(await callsAllowed(session), 3);
    assert.equal(sandbox.brake("continue", sandbox.status().stops[1].id).status, 0);
    assert.equal(await callsAllowed(session), 3);
  });

  it("that leaves no room to write shows, though it could not be logged", () => {
    sandbox.write(".agent-brake/state/locks", "");
    assertShown(/nothing is counted or stopped/);
  });
});
