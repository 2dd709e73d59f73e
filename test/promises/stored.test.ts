import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { defaultInstructions } from "../../src/brake/instructions";
import { DEFAULT_POLICY } from "../../src/brake/policy";
import { Sandbox } from "../support/sandbox";
import { HermesHome } from "../support/skills";
import { claudeFailure, claudeStep, jsonLines, recorded, unpackHome, USER_FILES } from "./release";

for (const release of ["0.1.0", "0.2.0"]) describe(`all that release ${release} stored`, () => opensWhole(release));

describe("the instructions that release 0.2.0 wrote", () => {
  const FILE = ".hermes/system-instructions/self-regulation.md";
  let box;
  beforeEach(() => unpackHome("0.2.0", (box = new Sandbox())));
  afterEach(() => box.dispose());

  it("give way to today's shorter default if they were never edited", () => {
    assert.ok(box.brake("context").stdout.includes(defaultInstructions(DEFAULT_POLICY).trim()));
  });

  it("are delivered whole once they have been edited", () => {
    const edited = `${box.read(FILE)}Wear a helmet.`;
    box.write(FILE, edited);
    assert.ok(box.brake("context").stdout.includes(edited));
  });
});

function opensWhole(release) {
  const { shown } = recorded(release, "home.json");
  let box;
  beforeEach(() => unpackHome(release, (box = new Sandbox())));
  afterEach(() => {
    const faults = jsonLines(box.brake("log", "--json").stdout).filter(({ type }) => type === "fault");
    box.dispose();
    assert.deepEqual(faults, []);
  });
  const json = (...args) => JSON.parse(box.brake(...args, "--json").stdout);
  const hook = (payload) => box.call(["hook", "claude"], { input: JSON.stringify(payload) }).stdout;
  const stops = () =>
    box
      .status()
      .stops.map(({ action, count }) => `${action} ${count}`)
      .sort();
  const next = (session) => claudeStep(session, ["ls", "Makefile"]);

  it("keeps every decision, and can explain each stop", () => {
    const brief = ({ id, type, rule, session }) => [id, type, rule, session];
    const { decisions } = shown;
    assert.deepEqual(jsonLines(box.brake("log", "--json").stdout).map(brief), decisions.map(brief));
    for (const { id } of decisions.filter(({ type }) => type === "stop"))
      assert.match(box.brake("explain", id).stdout, /found no linker/);
  });

  it("keeps an open stop, which takes an answer", () => {
    assert.deepEqual(stops(), ["make build 3"]);
    assert.equal(box.brake("answer", box.status().stops[0].id, "Install the linker.").status, 0);
    assert.match(hook(next("stopped")), /Install the linker\./);
  });

  it("delivers an answer that was waiting, once", () => {
    assert.match(hook(next("answered")), /Use the staging server\./);
    assert.doesNotMatch(hook(next("answered")), /staging/);
  });

  for (const from of ["checkpoint", "fold line"]) {
    it(`counts on from a ${from}`, () => {
      if (from === "fold line") rmSync(box.path(".agent-brake/state/checkpoints/claude.folded.json"));
      hook(claudeFailure("folded", "make docs"));
      assert.deepEqual(stops(), ["make build 3", "make docs 3"]);
    });
  }

  it("counts a named action on", () => {
    assert.equal(box.brake("check", "publish").status, 0);
    box.brake("record", "publish", "--error", "registry is down");
    assert.equal(box.brake("check", "publish").status, 2);
  });

  it("goes on ignoring what config.json ignores", () => {
    for (let n = 0; n < 3; n++) assert.equal(hook(claudeFailure("new", "make flaky")), "");
  });

  it("applies the blacklist's rules, severities and exceptions", () => {
    const findings = JSON.parse(box.brake("lint", "--homes", "--format", "json").stdout);
    assert.deepEqual(findings.map(({ rule, severity }) => `${rule} ${severity}`).sort(), [
      "blacklist/custom/no-frobnicator warning",
      "blacklist/unknown-skill warning",
      "lesson/negative-tool-claim error",
    ]);
  });

  for (const upgraded of [false, true]) {
    it(`gives the agents' settings their bytes back${upgraded ? ", after connecting again" : ""}`, () => {
      for (const agent of upgraded ? ["claude", "codex", "gemini", "hermes"] : []) box.brake("connect", agent);
      assert.equal(box.brake("disconnect", "--all").status, 0);
      for (const [file, text] of Object.entries(USER_FILES)) assert.equal(box.read(file), text);
      assert.ok(!existsSync(box.path(".codex/hooks.json")));
    });
  }

  it("rolls back to a snapshot, and undoes an archiving", () => {
    const hermes = new HermesHome(box);
    const [snapshot, archiving] = json("skills", "history");
    const before = hermes.digest("fetching");
    hermes.skill("fetching", "Changed since.");
    assert.equal(box.brake("skills", "rollback", snapshot.id, "--force").stderr, "");
    assert.equal(hermes.digest("fetching"), before);
    assert.equal(box.brake("skills", "rollback", archiving.id).stderr, "");
    assert.match(box.read(hermes.path("web/browsing/SKILL.md")), /browser tools/);
  });

  // The inbox, the ledger and trusted projects came with the next release.
  if (release === "0.1.0") return;

  // A pending write is dated by its file, which is new here, so the order may differ.
  it("keeps the inbox", () => {
    const { inbox, stops: open } = box.status();
    const stored = inbox.filter((item) => !open.some(({ id }) => id === item.id));
    assert.deepEqual(new Set(stored.map(({ id, kind, text }) => ({ id, kind, text }))), new Set(shown.inbox));
  });

  it("keeps the ledger, and counts it against the day's budget", () => {
    // What that release had no price for is now counted at the default price.
    const priced = (row) => (row.tokens && !row.dollars ? { ...row, dollars: row.tokens / 1e5, estimated: true } : row);
    assert.deepEqual(json("usage", "--by", "agent"), shown.usage.map(priced));
    box.write(".agent-brake/config.json", '{ "budget": { "day": { "calls": 300 } } }');
    hook(next("new"));
    assert.equal(box.status().stops.find(({ session }) => session === "new").reason, "budget");
  });

  it("goes on trusting a project's settings", () => {
    const failure = () => hook({ ...claudeFailure("new", "make known"), cwd: box.path("trusted") });
    assert.deepEqual([failure(), failure(), failure()], ["", "", ""]);
  });
}
