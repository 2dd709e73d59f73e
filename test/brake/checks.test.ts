import assert from "node:assert/strict";
import { checksAt, edit, fail, pass } from "./story";

describe("the named checks", () => {
  const broken = fail("make", "error: no linker");
  const tests = (output) => fail("pytest", `E   assert 1 == 2\n${output}`);
  const crash = (file) => fail("python app.py", `File "${file}", line 3\n  run()\nKeyError: 'id'`);
  const examples = {
    "same-call-same-error": [broken, broken],
    "same-whole-output": [fail("make -j", "error: ant\nerror: bee"), fail("make -j", "error: bee\nerror: ant")],
    "same-error-other-call": [broken, fail("ninja", "error: no linker")],
    "only-counters-rose": [fail("./sync", "error: lease 7 is stale"), fail("./sync", "error: lease 8 is stale")],
    "more-passed": [tests("1 failed, 2 passed"), edit(1), tests("1 failed, 3 passed")],
    "fewer-failed": [tests("3 failed"), edit(1), tests("2 failed")],
    "fails-elsewhere": [crash("a.py"), edit(1), crash("b.py")],
    "an-error-went-away": [fail("make", "error: ant\nerror: z"), edit(1), fail("make", "error: bee\nerror: z")],
    "bisect-step": ["one", "two"].map((commit) => fail("git bisect bad && make", `${commit}\nerror: no linker`)),
    "own-command": [pass("brake check build", "Go on.")],
    interrupted: [fail("make", "", { exitCode: 130 })],
    "negative-answer": [fail("grep needle a.txt", "")],
    waiting: [fail("sleep 5 && curl localhost", "connection refused")],
    "check-after-wait": [pass("sleep 5"), fail("curl localhost", "connection refused")],
    "says-pending": [fail("gh pr checks", "build pending")],
    "parallel-call": [broken, broken].map((call) => ({ ...call, batch: "1" })),
  };
  for (const [name, lines] of Object.entries(examples)) it(name, () => assert.equal(checksAt(lines).at(-1), name));

  it("ignored", () => assert.deepEqual(checksAt([broken], { ignore: ["make"] }), ["ignored"]));

  it("same-action", () => {
    assert.deepEqual(checksAt([broken, fail("make", "error: no compiler")], { preset: "strict" }), ["same-action"]);
  });
});
