import assert from "node:assert/strict";
import { traceEventOf } from "../../../../src/agents/trace/read";
import { stepOf } from "../../../../src/brake/classify/step";
import { fail, pass } from "../../story";

const stepFor = (line) => stepOf(traceEventOf(line, 0).call);

describe("a call's outcome", () => {
  const noFailures = [
    fail("grep -rn old src", ""),
    fail("cd src && rg old", ""),
    fail("ps aux | grep server", "", { exitCode: undefined }),
    fail("git grep old && echo found", ""),
    fail("grep -c error app.log", "0"),
    fail("find . | xargs grep old", "", { exitCode: 123 }),
    fail("diff a b", "1c1\n< error: old\n---\n> error: new"),
    fail("git diff --exit-code", "@@ -1 +1 @@\n-a\n+b"),
    fail("cmp a b", "a b differ: byte 1, line 1"),
    fail("[ -f a ]", ""),
    fail("command -v jq", ""),
    { tool: "search", input: "old", ok: false, output: "No matches found" },
    fail("npm run dev", "^C", { exitCode: 130 }),
    fail("make", "[Request interrupted by user for tool use]"),
    fail("make", "no", { cancelled: true }),
    fail("make", "[Agent Brake] Stopped: “make” failed 3 times. [brake:stop limit]"),
    fail("brake check deploy", "STOP.", { exitCode: 2 }),
    pass("tail app.log | grep Error", "TypeError: x is undefined"),
    pass("docker compose logs web | tail", "Error: boom"),
    pass("npm test | tail", "Error: logged on purpose\n12 passing"),
    pass("pytest | tail -1", "12 passed, 0 failed"),
    pass("eslint . | tail", "✖ 3 problems (0 errors, 3 warnings)"),
    pass("python -m unittest 2>&1 | tail", "OK (expected failures=1)"),
    pass("npm test | tail", "shows the 404 error page\n✓ reports 2 errors\n2 passing"),
    fail("python serve.py", "Traceback (most recent call last):\nKeyboardInterrupt"),
    pass("./demo.sh", "Error: this is what an error looks like"),
  ];
  for (const line of noFailures) {
    it(`is no failure: ${line.input}: ${line.output}`, () => assert.equal(stepFor(line).failure, undefined));
  }

  it("shows the line that says what went wrong, not the wrapper after it", () => {
    const output = "cc a.c\na.c:3:1: error: expected ';'\n    3 | int error\nmake: *** [Makefile:2: a] Error 1";
    assert.equal(stepFor(fail("make", output)).failure.error, "a.c:3:1: error: expected ';'");
  });

  it("is the same with our hint added to the output", () => {
    const hinted = stepFor(fail("make", "no linker\n\n[Agent Brake L1] “make” has failed 2 times"));
    assert.deepEqual(hinted.failure, stepFor(fail("make", "no linker")).failure);
  });

  it("keeps no secret, yet tells two secrets apart", () => {
    const [one, other] = ["hunter2aaa", "hunter2bbb"].map((key) =>
      stepFor(fail(`TOKEN=${key} ./go`, `bad token=${key}`)),
    );
    assert.doesNotMatch(JSON.stringify(one), /hunter2/);
    assert.notEqual(one.callHash, other.callHash);
  });

  it("stays small, and finds the error, however long the output", () => {
    const step = stepFor(fail(`echo ${"x".repeat(1e6)} | ./go`, `${"noise\n".repeat(2e6)}fatal: out of disk`));
    assert.equal(step.failure.error, "fatal: out of disk");
    assert.ok(JSON.stringify(step).length < 1000);
  });
});
