import assert from "node:assert/strict";
import { appendFileSync, rmSync } from "node:fs";
import { TimelineReader } from "../../../../src/features/history/timeline/timeline";
import { openHome } from "../../../../src/store/settings/home";
import { Sandbox } from "../../../support/sandbox";
import { StoredSession } from "../../../support/stored";

describe("a timeline", () => {
  let sandbox, home, agent;
  const read = (subject = agent.subject) => new TimelineReader(subject).read(home);
  const attempts = ({ marks }) => marks.flatMap(({ attempt, title }) => (attempt ? `${attempt} ${title}` : []));

  beforeEach(() => {
    sandbox = new Sandbox();
    home = openHome(sandbox.env);
    agent = new StoredSession(sandbox, "one");
  });
  afterEach(() => sandbox.dispose());

  it("has the calls, failures, hints and stop in order, with the tokens piling up", () => {
    agent.pass("ls").loop();
    const { marks, stop } = read();
    assert.deepEqual(
      marks.map(({ kind, tokens }) => `${kind} ${tokens ?? ""}`.trim()),
      ["call 100", "failure 200", "failure 300", "hint", "failure 400", "stop"],
    );
    assert.equal(stop.tokens, 300);
  });

  it("numbers the attempts at what was stopped, and no other failure", () => {
    agent.fail().fail("cat notes", "cat: notes: Permission denied").fail().fail();
    assert.deepEqual(attempts(read()), ["1 make", "2 make", "3 make"]);
  });

  it("makes up no tokens for an agent that reported none", () => {
    agent = new StoredSession(sandbox, "two", { agent: "claude" }).pass("ls").loop();
    assert.deepEqual(
      read().marks.flatMap((mark) => mark.tokens ?? []),
      [],
    );
  });

  it("follows a session past a torn line and a corrupt one, and tells how its stop ended", () => {
    const reader = new TimelineReader(agent.subject);
    assert.deepEqual(reader.read(home).marks, []);
    appendFileSync(agent.file, '{"v":1,"at":1,"type":"call"}\n{"v":1,"at":1,"type":"stop"}\n{"v":1,"at');
    agent.add({ type: "reset" }).loop().close("answer", "Use clang");
    assert.equal(reader.read(home).stop.ending, "You answered: “Use clang”");
    assert.equal(reader.read(home).calls, 3);
  });

  it("stays small for a long session, and still finds a stop from its beginning", () => {
    const { id } = agent.loop().stop;
    agent.close("continue").pad(5000);
    const latest = read();
    assert.deepEqual([latest.calls, latest.marks.length, latest.stop], [5003, 400, undefined]);
    const early = read({ ...agent.subject, stop: id });
    assert.deepEqual(attempts(early), ["1 make", "2 make", "3 make"]);
    assert.ok(early.marks.length < 40);
  });

  it("is there for a named action", () => {
    for (const error of ["403", "404", "500"]) sandbox.brake("record", "deploy", "--error", error);
    const { marks, stop } = read({ kind: "named", key: "deploy" });
    assert.deepEqual(
      marks.map(({ detail }) => detail),
      ["403", "404", "500", "limit"],
    );
    assert.equal(stop.id, sandbox.status().stops[0].id);
  });

  it("says so when the log is gone", () => {
    rmSync(agent.file);
    assert.throws(read, /no longer stored/);
  });
});
