import assert from "node:assert/strict";
import { checksAt, edit, fail, pass, times, tool } from "./story";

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
    refused: [{ ...broken, cancelled: true }],
    dropped: [{ ...broken, output: "Cancelled: parallel tool call errored", cancelled: true }],
    unfinished: [{ ...broken, cancelled: true, unfinished: true }],
    "ends-in-ctrl-c": [fail("make", "building^C")],
    "says-not-run": [tool("deploy", "{}", "The call was rejected by the user", false)],
    "probe-finds-nothing": [fail("Get-Command jq", "Get-Command: not recognized")],
    "exit-code-means-no": [fail("grep needle a.txt", "")],
    "output-shows-failure": [pass("make | tail", "error: no linker")],
    "reply-is-an-error": [tool("query", "{}", "Error: no database")],
    "reply-refuses-credentials": [pass("curl -u a:b https://api.example.org", '{"message":"Bad credentials"}')],
    "timed-out": [fail("timeout 9 make", "", { exitCode: 124 })],
    "system-error": [fail("cat a.c", "cat: a.c: No such file or directory")],
    "refusing-site": [tool("WebFetch", "https://example.org", "Error: status 403", false)],
    "names-no-error": [fail("make", "")],
    "repeats-an-argument": [fail("make docs", "error: no target 'docs'")],
    "sign-in-command": [fail("gh auth login", "Bad credentials")],
    "stored-credentials": [fail("gh pr list", "Bad credentials")],
    "password-form": [tool("browser_click", "{}", "URL: https://example.org/login\nWrong password")],
    "next-item-of-a-batch": ["a.c", "b.c"].map((file) => fail(`cc ${file}`, "error: no linker")),
    "moved-on": [broken, ...times(3, (i) => pass(`./step${i}`)), fail("ninja", "error: no linker")],
    "action-worked": [broken, pass("make")],
    "works-for-another-target": [fail("ls a", "ls: no access"), fail("ls b", "ls: no access"), pass("ls c")],
    "got-round": [fail("npm install x", "error: no lock"), pass("pnpm install x")],
    "parallel-call": [broken, broken].map((call) => ({ ...call, batch: "1" })),
  };
  for (const [name, lines] of Object.entries(examples))
    it(name, () => assert.ok(checksAt(lines).includes(name), checksAt(lines).join()));

  it("ignored", () => assert.deepEqual(checksAt([broken], { ignore: ["make"] }), ["ignored"]));

  it("same-action", () => {
    assert.deepEqual(checksAt([broken, fail("make", "error: no compiler")], { preset: "strict" }), ["same-action"]);
  });
});
