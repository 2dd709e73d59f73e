import assert from "node:assert/strict";
import { edit, fail, pass, times } from "../brake/story";
import { Sandbox } from "../support/sandbox";
import { HookedSession } from "../support/scenario";

const NOTHING = { level: 0, hint: null, stop: null, answer: null };
const CONFIG = ".agent-brake/config.json";
const broken = fail("make", "error: no linker", { tokens: 1000 });

describe("an observed session", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  const send = (input, session = "s") => sandbox.call(["observe", "--session", session], { input });
  const observeAll = (lines, session?) =>
    send(lines.map((line) => JSON.stringify(line)).join("\n"), session)
      .stdout.trim()
      .split("\n")
      .map((reply) => JSON.parse(reply));
  const observe = (line, session?) => observeAll([line], session)[0];
  const loop = (line = broken) => observeAll(times(3, line))[2].stop;

  describe("brake observe", () => {
    it("hints, stops, and hands over the answer once", () => {
      assert.deepEqual(observe(broken), NOTHING);
      assert.match(observe(broken).hint, /L1.*“make” has failed 2 times/);
      assert.deepEqual(observe(broken, "another"), NOTHING);
      const { stop, level, hint } = observe(broken);
      assert.deepEqual([stop.reason, level, hint], ["limit", 2, null]);
      assert.deepEqual(observe(pass("ls")).stop, stop);
      sandbox.brake("answer", stop.id, "use clang");
      assert.deepEqual(JSON.parse(sandbox.brake("observe", "--session", "s", "--peek").stdout), {
        ...NOTHING,
        answer: "use clang",
      });
      assert.deepEqual(observe(broken), NOTHING);
    });

    it("shows a halted stop until the next prompt", () => {
      const stop = loop();
      sandbox.brake("halt", stop.id);
      assert.deepEqual(
        observeAll([pass("ls"), { type: "prompt" }]).map((reply) => reply.stop),
        [stop, null],
      );
    });

    it("names what is wrong with its input, and counts none of it", () => {
      const { status, stderr } = send(`${JSON.stringify(broken)}\n{"ok":`);
      assert.deepEqual([status, stderr], [1, "brake: stdin:2: not JSON\n"]);
      assert.match(send("").stderr, /stdin is empty/);
      assert.equal(sandbox.brake("observe").status, 64);
      assert.deepEqual(sandbox.status().actions, []);
    });

    it("fails open when it cannot write", () => {
      sandbox.write(".agent-brake/state", "not a folder");
      const { status, stdout, stderr } = send(JSON.stringify(broken));
      assert.deepEqual([status, JSON.parse(stdout)], [0, NOTHING]);
      assert.match(stderr, /ENOTDIR/);
    });
  });

  describe("brake explain", () => {
    it("tells the steps that led to a stop or a hint, and how the stop ended", () => {
      const { stop } = observeAll([pass("./earlier"), broken, edit(1), broken, pass("cat a.c"), broken, broken]).at(-1);
      const told = sandbox.brake("explain", stop.id).stdout;
      assert.match(told, /“limit” stops an agent when the same call fails the same way/);
      assert.match(
        told,
        /4,000 tokens.*\n +1\. .*“make” failed with “error: no linker”\n.*changed a file\n +2\. .*\n +same problem: same-call-same-error\n.*L1 hint.*\n.*looked\n +3\. /,
      );
      assert.match(told, /still open/);
      assert.doesNotMatch(told, /earlier/);
      assert.match(
        sandbox.brake("explain", /L1 hint \((\w+)\)/.exec(told)[1]).stdout,
        /model was told: .*reread[^]* 2\. [^\n]*\n +same problem: .*\n\nWhat the checks mean:\n +same-call-same-error: The same call met the same error\.\n$/,
      );
      sandbox.brake("answer", stop.id, "use clang");
      assert.match(sandbox.brake("explain", stop.id).stdout, /You answered at .*“use clang”/);
    });

    it("tells of a cycle and of a named action, and exits 1 for an unknown id", () => {
      assert.match(sandbox.brake("explain", loop(pass("ls", "a")).id).stdout, /“cycle”[^]* 3\. .*“ls” looked/);
      sandbox.brake("record", "login", "--kind", "auth", "--error", "bad password");
      assert.match(
        sandbox.brake("explain", sandbox.status().stops[1].id).stdout,
        /“login”: a sign-in[^]* 1\. .*“bad password”/,
      );
      assert.equal(sandbox.brake("explain", "nope").status, 1);
    });
  });

  describe("brake ignore", () => {
    it("closes the stop, keeps the settings as written, and never stops for that again", () => {
      sandbox.write(CONFIG, '{\n  // mine\n  "ignore": ["other"],\n}\n');
      assert.equal(sandbox.brake("ignore", loop().id).status, 0);
      assert.match(sandbox.read(CONFIG), /\/\/ mine\s+"ignore": \[\s*"other",\s*"make"\s*\]/);
      assert.deepEqual(observeAll(times(13, broken), "later"), times(13, NOTHING));
      assert.deepEqual(sandbox.status().stops, []);
    });

    it("works for a named action, without a settings file", () => {
      times(3, () => sandbox.brake("record", "deploy"));
      sandbox.brake("ignore", sandbox.status().stops[0].id, "--pattern", "dep*");
      sandbox.brake("record", "deploy");
      assert.equal(sandbox.brake("check", "deploy").status, 0);
    });

    it("leaves a broken settings file and the stop as they are", () => {
      const stop = loop();
      for (const text of ['{ "limit": ', '{ "ignore": "make*" }']) {
        sandbox.write(CONFIG, text);
        assert.match(sandbox.brake("ignore", stop.id).stderr, /config.json:1: .*nothing was changed/);
        assert.equal(sandbox.read(CONFIG), text);
      }
      assert.equal(sandbox.status().stops.length, 1);
    });

    it("is refused to the agent itself", async () => {
      const reply = await new HookedSession(sandbox).before("brake ignore 1234abcd");
      assert.equal(reply.hookSpecificOutput.permissionDecision, "deny");
    });
  });

  it("is never stopped or refused with advisory, nor is a named action", async () => {
    sandbox.write(CONFIG, '{ "preset": "advisory" }');
    assert.deepEqual(
      observeAll(times(7, broken)).map(({ level, stop }) => stop ?? level),
      [0, 1, 2, 3, 4, 4, 4],
    );
    for (const kind of ["auth", "gui"]) {
      times(3, () => assert.doesNotMatch(sandbox.brake("record", kind, "--kind", kind).stdout, /STOP/));
      assert.equal(sandbox.brake("check", kind).status, 0);
    }
    assert.equal(await new HookedSession(sandbox).before("brake reset --all"), undefined);
    assert.deepEqual(sandbox.status().stops, []);
  });

  it("has its turn sent back once with strict", () => {
    sandbox.write(CONFIG, '{ "preset": "strict" }');
    const end = { type: "turn-end", text: "Done." };
    const [, first, second] = observeAll([broken, end, end]);
    assert.match(first.hint, /“make” has failed once.*Report/);
    assert.deepEqual(second, NOTHING);
  });
});
