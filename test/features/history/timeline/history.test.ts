import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { HistoryReader } from "../../../../src/features/history/timeline/history";
import { openHome } from "../../../../src/store/settings/home";
import { Sandbox } from "../../../support/sandbox";
import { StoredSession } from "../../../support/stored";

describe("the history", () => {
  let sandbox, reader;
  const read = () => reader.read(openHome(sandbox.env));
  const listed = (tallies) => Object.fromEntries(tallies.map(({ name, count }) => [name, count]));

  beforeEach(() => {
    sandbox = new Sandbox();
    reader = new HistoryReader();
  });
  afterEach(() => sandbox.dispose());

  it("tells sessions in two folders of one name apart", () => {
    for (const cwd of ["/a/project", "/b/project", "/b/shop"]) new StoredSession(sandbox, cwd, { cwd }).loop();
    const { recentSessions, recentStops } = read();
    const titles = ["Hermes in a/project", "Hermes in b/project", "Hermes in shop"];
    for (const rows of [recentSessions, recentStops]) assert.deepEqual(rows.map(({ title }) => title).sort(), titles);
  });

  it("counts stops by reason and agent, ranks failures, and adds only the tokens that were measured", () => {
    new StoredSession(sandbox, "one").pass("ls").loop().close("answer", "Again").loop();
    new StoredSession(sandbox, "two", { agent: "codex" }).loop("cargo build");
    sandbox.brake("record", "sign in", "--kind", "auth");
    const history = read();
    assert.deepEqual(listed(history.byReason), { limit: 3, auth: 1 });
    assert.deepEqual(listed(history.byAgent), { Hermes: 2, Codex: 1, "Named actions": 1 });
    assert.deepEqual(listed(history.failing), { make: 6, "cargo build": 3, "sign in": 1 });
    assert.deepEqual([history.tokens, history.measured, history.stops], [600, 2, 4]);
  });

  it("takes in what has changed since it was last read", () => {
    const agent = new StoredSession(sandbox, "one").loop();
    assert.equal(read().recentStops[0].stop.closed, undefined);
    agent.add({ type: "end" });
    assert.equal(read().recentStops[0].stop.closed.how, "expired");
    agent.log.remove();
    assert.equal(read().stops, 0);
  });

  it("counts a log that cannot be read, and shows the rest", () => {
    const { file } = new StoredSession(sandbox, "one").loop();
    mkdirSync(file.replace("one", "folder"));
    const { unreadable, stops } = read();
    assert.deepEqual([unreadable, stops], [1, 1]);
  });
});
