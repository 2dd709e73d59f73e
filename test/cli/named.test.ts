import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { Sandbox } from "../support/sandbox";
import { contextOf, HookedSession, times } from "../support/scenario";

describe("named actions", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const record = (count, ...args) => times(count, () => sandbox.brake("record", ...args)).at(-1);
  const check = (name) => sandbox.brake("check", "--", name);
  const counts = () => Object.fromEntries(sandbox.status().actions.map(({ name, count }) => [name, count]));

  it("climb the ladder, and stop at the third record whatever its error", () => {
    assert.match(record(1, "deploy", "--error", "one").stdout, /count 1, level 0/);
    assert.match(record(1, "deploy", "--error", "two").stdout, /count 2, level L1.*\nSwitch to an approach/);
    assert.equal(check("deploy").status, 0);
    assert.equal(record(1, "deploy", "--error", "three").status, 0);
    assert.equal(check("deploy").status, 2);
    const [stop] = sandbox.status().stops;
    assert.deepEqual([stop.reason, stop.error], ["limit", "three"]);
    sandbox.brake("reset", "deploy");
    assert.equal(check("deploy").status, 0);
    assert.deepEqual(sandbox.status().stops, []);
  });

  it("get one more attempt for each answer or Continue, so that L3 and L4 are reached", () => {
    record(3, "deploy");
    const [first] = sandbox.status().stops;
    sandbox.brake("answer", first.id, "--force is fine here");
    assert.match(check("deploy").stdout, /count 3.*\nThe user answered: --force is fine here/);
    assert.doesNotMatch(check("deploy").stdout, /answered/);
    assert.match(record(1, "deploy").stdout, /L3[^]*STOP[^]*seven checks/);
    assert.equal(sandbox.brake("continue", first.id).status, 1);
    sandbox.brake("continue", sandbox.status().stops[0].id);
    assert.equal(check("deploy").status, 0);
    assert.match(record(1, "deploy").stdout, /L4/);
  });

  it("stay blocked after a halt, until a reset", () => {
    record(3, "deploy");
    sandbox.brake("halt", sandbox.status().stops[0].id);
    assert.deepEqual([sandbox.status().stops, check("deploy").status], [[], 2]);
    sandbox.brake("reset", "--all");
    assert.equal(check("deploy").status, 0);
  });

  it("take their kind from --kind, never from their name", () => {
    record(1, "github-login");
    record(1, "sign in", "--kind", "auth");
    record(2, "click", "--kind", "gui");
    assert.deepEqual(
      ["github-login", "sign in", "click"].map((name) => check(name).status),
      [0, 2, 2],
    );
    assert.match(check("click").stdout, /terminal/);
    assert.deepEqual(
      sandbox.status().stops.map(({ reason }) => reason),
      ["auth"],
    );
  });

  it("may have any name, and none leaves the state directory", () => {
    const names = [
      "部署 服务",
      "../../../escape",
      "/etc/passwd",
      "a\nb",
      "-x",
      "Build",
      "build",
      ".",
      "__proto__",
      "长".repeat(5000),
    ];
    for (const name of names) sandbox.brake("record", "--", name);
    assert.deepEqual(
      sandbox
        .status()
        .actions.map(({ name }) => name)
        .sort(),
      names.toSorted(),
    );
    assert.equal(readdirSync(sandbox.path(".agent-brake/state/brake")).length, names.length);
    assert.deepEqual([readdirSync(sandbox.home), readdirSync(sandbox.project)], [[".agent-brake"], []]);
    assert.equal(statSync(sandbox.path(".agent-brake/state/brake")).mode & 0o777, 0o700);
  });

  it("are not blocked by the lock of a killed writer", () => {
    utimesSync(sandbox.write(".agent-brake/state/locks/named", ""), 1, 1);
    assert.match(record(1, "deploy").stdout, /count 1/);
  });

  it("are not counted during a pause, which closes their stop", () => {
    record(3, "deploy");
    sandbox.brake("pause");
    record(2, "deploy");
    sandbox.brake("resume");
    assert.deepEqual([counts(), check("deploy").status], [{ deploy: 3 }, 0]);
  });

  it("are released by the user's next prompt to the agent that recorded them", async () => {
    const [mine, other] = [new HookedSession(sandbox), new HookedSession(sandbox, "other")];
    record(3, "deploy");
    await mine.pass("brake record deploy");
    await other.prompt("Unrelated.");
    assert.equal(check("deploy").status, 2);
    await mine.prompt("Try the staging cluster.");
    assert.equal(check("deploy").status, 0);
  });

  it("name the streak that they follow, for one hint and one stop", async () => {
    const session = new HookedSession(sandbox);
    const report = async () => {
      const { stdout } = record(1, "build");
      await session.pass("brake record build");
      return stdout;
    };
    await session.fail();
    await report();
    assert.match(contextOf(await session.fail()), /Switch to an approach/);
    assert.doesNotMatch(await report(), /Switch to an approach/);
    await session.fail();
    assert.deepEqual([counts(), sandbox.status().stops.length], [{ build: 3 }, 1]);
    sandbox.brake("answer", sandbox.status().stops[0].id, "Use ninja.");
    await report();
    assert.deepEqual([sandbox.status().stops, check("build").status], [[], 0]);
  });

  describe("in a Hermes home", () => {
    const folder = ".hermes/state/brake";

    it("are kept there, while an older one stays where it is", () => {
      record(1, "old");
      mkdirSync(sandbox.path(".hermes"));
      record(1, "old");
      record(1, "new");
      assert.deepEqual([counts(), readdirSync(sandbox.path(folder))], [{ old: 2, new: 1 }, ["new.json"]]);
    });

    it("include the counters of a user's own script, in the form that it keeps", () => {
      sandbox.write(`${folder}/deploy`, "2\r\n");
      sandbox.write(`${folder}/login.json`, '\uFEFF{"count": 1, "owner": "me"}');
      record(1, "deploy");
      record(1, "login");
      assert.equal(sandbox.read(`${folder}/deploy`), "3\n");
      assert.deepEqual(JSON.parse(sandbox.read(`${folder}/login.json`)), { count: 2, owner: "me" });
      assert.equal(check("deploy").status, 2);
      sandbox.brake("answer", sandbox.status().stops[0].id, "Wait for CI.");
      assert.match(check("deploy").stdout, /Wait for CI\.\nGo on/);
      sandbox.write(`${folder}/deploy`, "4\n");
      assert.equal(check("deploy").status, 2);
      sandbox.brake("reset", "deploy");
      assert.equal(existsSync(sandbox.path(`${folder}/deploy`)), false);
    });

    it("leave unknown files alone", () => {
      const strangers = {
        "notes.txt": "call Bob",
        "notes.json": "[1]",
        "run.pid": "4242",
        last_run: "1787216400",
        ".hidden": "7",
      };
      for (const [name, text] of Object.entries(strangers)) sandbox.write(`${folder}/${name}`, text);
      symlinkSync(sandbox.write("outside", "5"), sandbox.path(`${folder}/link`));
      record(1, "notes");
      assert.deepEqual(counts(), { notes: 1 });
      sandbox.brake("reset", "--all");
      for (const [name, text] of Object.entries(strangers)) assert.equal(sandbox.read(`${folder}/${name}`), text);
      assert.equal(sandbox.read(`${folder}/link`), "5");
    });
  });
});
