import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { fail, times } from "../brake/story";
import { BRAKE, Sandbox } from "../support/sandbox";

describe("brake replay", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  const line = JSON.stringify(fail("make", "error: no linker for é"));
  const loop = times(3, line).join("\n");
  const LOOP = { calls: 3, hints: [{ step: 2, level: 1 }], stops: [{ step: 3, reason: "limit" }] };
  const replay = (...files) => {
    const { stdout, ...rest } = sandbox.brake("replay", "--json", ...files);
    return {
      ...rest,
      results: stdout
        .split("\n")
        .filter(Boolean)
        .map((result) => JSON.parse(result)),
    };
  };

  it("prints a line for each file, goes on after a stop, and writes no state", () => {
    const files = [sandbox.write("a.jsonl", `${loop}\n${loop}\n`), sandbox.write("empty.jsonl", "")];
    const { results, status } = replay(...files);
    assert.equal(status, 0);
    assert.deepEqual(
      results[0].stops.map(({ step }) => step),
      [3, 6],
    );
    assert.deepEqual(results[1], { file: files[1], calls: 0, hints: [], stops: [] });
    assert.deepEqual(readdirSync(sandbox.home).sort(), ["a.jsonl", "empty.jsonl"]);
  });

  it("takes a trace as people save it", () => {
    const utf16 = Buffer.from(`\uFEFF${loop}\r\n`, "utf16le");
    const long = JSON.stringify(fail("make", `${"é".repeat(1.5e6)}\nerror: no linker`));
    const bare = JSON.stringify({ input: "make", exitCode: 2, output: "no", at: null, later: 1 });
    const saved = [
      `\uFEFF${loop}`,
      loop.replaceAll("\n", "\r\n \r\n"),
      utf16,
      Buffer.from(utf16).swap16(),
      times(3, long).join("\n"),
      times(3, bare).join("\n"),
    ];
    const files = saved.map((content, i) => sandbox.write(`${i}.jsonl`, content));
    const { results, stderr } = replay(...files);
    assert.deepEqual(
      results,
      files.map((file) => ({ file, ...LOOP })),
    );
    assert.equal(stderr, "");
  });

  it("reads a pipe", () => {
    const { stdout } = sandbox.run("sh", ["-c", `cat | node '${BRAKE}' replay /dev/stdin`], { input: loop });
    assert.match(stdout, /3 calls, 1 hint, 1 stop\n.*step 2 .*L1.*\n.*step 3 .*STOP \(limit\): “make” failed 3 times/);
  });

  it("mentions a torn last line, and succeeds", () => {
    const file = sandbox.write("torn.jsonl", `${loop}\n${line.slice(0, 30)}`);
    const { results, status, stderr } = replay(file);
    assert.deepEqual([status, results], [0, [{ file, ...LOOP }]]);
    assert.match(stderr, /torn.jsonl:4: the last line is cut off/);
  });

  it("names the file and line of all that it cannot read, and replays the rest", () => {
    const bad = ["oops", "[]", '{"input":"x","ok":"no"}', '{"input":"x","at":"noon"}', '{"type":"song"}', "{}"];
    const file = sandbox.write("bad.jsonl", `\n${bad.join("\n")}\n${loop}\n`);
    const { results, status, stderr } = replay(sandbox.path("gone"), sandbox.home, file);
    assert.deepEqual([status, results], [1, [{ file, ...LOOP }]]);
    const causes = [
      /gone: no such file/,
      /home: it is a folder/,
      /bad.jsonl:2: not JSON/,
      /:3: not a JSON object/,
      /:4: "ok" must be true or false/,
      /:5: "at"/,
      /:6: "type"/,
      /:7: a call needs/,
    ];
    for (const cause of causes) assert.match(stderr, cause);
  });

  it("sees no stall between a line without a time and one with", () => {
    const lines = ["make", "ninja", "bazel"].map((input, i) =>
      fail(input, "error: no", i ? { at: "2027-01-01T10:00:00Z" } : {}),
    );
    assert.deepEqual(
      replay(sandbox.write("t", lines.map((one) => JSON.stringify(one)).join("\n"))).results[0].stops,
      [],
    );
  });

  it("follows config.json, or --preset", () => {
    const file = sandbox.write("a.jsonl", loop);
    assert.deepEqual(replay("--preset", "advisory", file).results[0].stops, []);
    sandbox.write(".agent-brake/config.json", '{ "limit": 2 }');
    assert.equal(replay(file).results[0].stops[0].step, 2);
  });
});
