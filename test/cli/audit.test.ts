import assert from "node:assert/strict";
import { appendFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { BRAKE, Sandbox } from "../support/sandbox";
import { times } from "../support/scenario";
import { configure, MeteredSession } from "../support/spending";
import { failure, FORMATS, longSession, success, writeTranscript } from "../support/transcripts";
import { until } from "../support/wait";

describe("brake audit", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());
  const audit = () => JSON.parse(sandbox.brake("audit", "--json").stdout);
  const loopsOf = (steps, format = "claude") => {
    writeTranscript(sandbox, format, "one", steps);
    return audit().looped.flatMap(({ loops }) => loops.map(({ reason, count, tokens }) => [reason, count, tokens]));
  };

  for (const format of Object.keys(FORMATS)) {
    it(`finds a loop of ${format}, follows it to its end, and counts each response once`, () => {
      const steps = [{ prompt: "Fix it." }, success("ls"), ...times(7, failure()), success("git status")];
      assert.deepEqual(loopsOf(steps, format), [["limit", 7, 700]]);
      const { stops } = JSON.parse(sandbox.brake("replay", "--json", sandbox.path(FORMATS[format].file("one"))).stdout);
      assert.deepEqual(
        stops.map(({ step }) => step),
        [4, 7],
      );
    });
  }

  it("tells a newcomer which sessions looped, on what and at what cost, the dearest first, and writes nothing", () => {
    writeTranscript(sandbox, "gemini", "healthy", [failure(), success("make")]);
    writeTranscript(sandbox, "codex", "cheap", times(3, failure("cargo build")));
    const file = writeTranscript(sandbox, "claude", "dear", [{ prompt: "Ship it." }, ...times(20, failure())]);
    const { stdout, status } = sandbox.brake("audit");
    assert.equal(status, 0);
    const lines = stdout.split("\n");
    assert.match(lines[0], /^Read 3 sessions \(.*Codex 1.*\)\. 2 of them had 2 loops, which took 2,300 tokens\.$/);
    assert.deepEqual(lines.slice(2, 5), [
      "2026-03-02  Claude Code in shop (“Ship it.”)",
      "  “make” failed 20 times with “error: no linker”: 3 min, 2,000 tokens",
      `  ${file}`,
    ]);
    assert.deepEqual(readdirSync(sandbox.home).sort(), [".claude", ".codex", ".gemini"]);
  });

  it("ends with dollars, and with the step that the user has yet to take", () => {
    const session = new MeteredSession(sandbox);
    for (const [n, at] of times(4, (n) => Date.now() - 9000 + n * 1000).entries()) {
      const use = { type: "tool_use", id: `use${n}`, name: "Bash", input: { command: n ? "make" : "ls" } };
      const result = { type: "tool_result", tool_use_id: use.id, content: "error: no linker", is_error: n > 0 };
      session.respond({ input: 2e6, content: [use], at });
      session.write({ type: "user", message: { content: [result] } }, { at: at + 1 });
    }
    const ending = () => sandbox.brake("audit").stdout.trimEnd().split("\n").slice(-2).join("\n");
    assert.equal(audit().dollars, 6);
    assert.match(ending(), /cost about \$6\.00\.\n.*brake connect claude$/);
    sandbox.brake("connect", "claude");
    assert.match(ending(), /brake usage --propose$/);
    configure(sandbox, { budget: { day: { dollars: 5 } } });
    assert.match(ending(), /brake report$/);
  });

  it("says so when there is no history", () => {
    assert.match(sandbox.brake("audit").stdout, /^No past session/);
  });

  it("ends a loop at a prompt or a success, and finds a cycle", () => {
    const loop = times(3, failure());
    const steps = [...loop, { prompt: "Again." }, ...loop, success("make"), ...times(5, success("cat a.txt"))];
    assert.deepEqual(loopsOf(steps), [
      ["limit", 3, 300],
      ["limit", 3, 300],
      ["cycle", 5, 500],
    ]);
  });

  it("counts a response once when two loops overlap", () => {
    const both = [failure(), failure("npm run lint", "error: eslint is missing")];
    assert.equal(loopsOf(times(8, both).flat()).length, 2);
    assert.equal(audit().tokens, 1600);
  });

  it("calls a cost unknown when one response has no usage", () => {
    assert.deepEqual(loopsOf([failure(), { ...failure(), tokens: 0 }, failure()]), [["limit", 3, null]]);
    assert.match(sandbox.brake("audit").stdout, /1 loop, of unknown cost[^]*tokens unknown/);
  });

  it("counts once a loop that a forked session has copied", () => {
    for (const session of ["first", "fork"]) writeTranscript(sandbox, "claude", session, times(3, failure()));
    assert.equal(audit().tokens, 300);
  });

  it("looks back even while the brake is off, and keeps secrets out of what it shows", () => {
    sandbox.write(".agent-brake/config.json", '{ "enabled": false, "preset": "advisory" }');
    const secret = `ghp_${"a1".repeat(18)}`;
    assert.equal(loopsOf([{ prompt: secret }, ...times(3, failure(`deploy ${secret}`))]).length, 1);
    assert.equal(sandbox.brake("audit", "--json").stdout.includes(secret), false);
  });

  it("reads the single document of an older Gemini CLI", () => {
    const file = writeTranscript(sandbox, "gemini", "old", times(3, failure()));
    const [header, ...records] = sandbox.read(file).trim().split("\n").map(JSON.parse);
    const messages = records.filter(({ toolCalls }) => toolCalls?.[0].result);
    sandbox.write(file.slice(0, -1), JSON.stringify({ ...header, messages }, null, 2));
    rmSync(file);
    assert.equal(audit().tokens, 300);
  });

  it("names what it cannot read, and reads the rest", () => {
    const file = writeTranscript(sandbox, "claude", "damaged", times(3, failure()));
    appendFileSync(file, 'oops\n[]\n{"type":"user","message":{"content":[null,7]}}\n{"cut off');
    const garbage = sandbox.write(FORMATS.claude.file("garbage"), Buffer.from([0, 255, 254, 10, 7]));
    const packed = sandbox.write(`${FORMATS.codex.file("packed")}.zst`, "packed");
    const dangling = sandbox.path(FORMATS.claude.file("dangling"));
    symlinkSync("nowhere", dangling);
    const database = sandbox.write(".hermes/state.db", "no database");
    sandbox.write(FORMATS.claude.file("empty"), "");
    const { skipped, tokens } = audit();
    assert.equal(tokens, 300);
    assert.deepEqual(Object.fromEntries(skipped.map(({ file, reason }) => [file, reason])), {
      [file]: "line 11 is not JSON, and 1 more; the rest was read",
      [garbage]: "it is not a transcript",
      [packed]: "it is compressed; unpack it with zstd -d",
      [dangling]: "no such file",
      [database]: "it is not a transcript",
    });
  });

  (process.platform === "linux" ? it : it.skip)(
    "shows its progress, and at Ctrl+C what it has found so far",
    async () => {
      const long = writeTranscript(sandbox, "claude", "long", longSession(16));
      for (let n = 0; n < 300; n++) symlinkSync(long, long.replace("long", `copy-${n}`));
      writeTranscript(sandbox, "codex", "latest", times(3, failure("cargo build")));
      const onTerminal = sandbox.start("script", ["-qec", `exec node '${BRAKE}' audit`, "/dev/null"], { input: null });
      await until("progress", () => onTerminal.stdout.includes("File 2 of 302"));
      onTerminal.child.stdin.write("\x03");
      const { status, stdout } = await onTerminal.done;
      assert.equal(status, 130);
      assert.match(stdout, /Cancelled, so this is only a part[^]*“cargo build” failed 3 times/);
    },
  );
});
