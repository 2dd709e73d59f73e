import assert from "node:assert/strict";
import { edit, fail, firstStop, NAMES, pass, read, story, times, tool } from "../story";

describe("limit", () => {
  const failures = {
    "a missing folder": fail("ls /nope", "ls: cannot access '/nope': No such file or directory", { exitCode: 2 }),
    "a missing file": fail("cat missing", "cat: missing: No such file or directory"),
    "a script": fail("sh build.sh", "the flux is out of range"),
    "a silent exit": fail("exit 1", ""),
    "a script that prints what it was told": fail("echo boom; false", "boom"),
    "a grep of a missing file": fail("grep x gone.txt", "grep: gone.txt: No such file or directory", { exitCode: 2 }),
    "a build before a grep": fail("make && grep ok out.txt", "make: *** No rule to make target 'all'.  Stop."),
    "a request without a wait": fail("curl localhost:81", "curl: (7) Failed to connect to localhost port 81"),
    "a broken script after a sleep": fail("sleep 1; python app.py", "SyntaxError: invalid syntax"),
    "a migration that mentions pending work": fail("rake db:seed", "Error: you have 2 pending migrations"),
    "a program with wait in its name": fail("node await-demo.js", "boom"),
    "an edit": { ...edit(1), ok: false, output: "String to replace not found in file." },
    "another tool": tool("browser_click", '{"ref":"e4"}', "Element is not attached", false),
    "a message in German": fail("make", "make: *** Keine Regel, um „all“ zu erstellen.  Schluss."),
    "a failure behind tail": pass("npm test 2>&1 | tail -3", "Tests: 2 failed, 5 passed, 7 total"),
    "a failure behind || true": pass("cargo build || true", "error[E0432]: unresolved import `serde`"),
    "a traceback behind tee": pass("python a.py 2>&1 | tee log", "Traceback (most recent call last):\nKeyError: 'id'"),
    "a failure behind an echo": pass("ls /nope; echo $?", "ls: cannot access '/nope': No such file or directory\n2"),
  };
  for (const [kind, failure] of Object.entries(failures)) {
    it(`hints at the second and stops at the third failure of ${kind}`, () => {
      assert.equal(story(times(3, failure)), "L1 at 2, limit at 3");
    });
  }

  const volatile = {
    "times and pids": (i) => `2027-01-0${i + 1}T10:1${i}:07.${i}22Z [pid ${310 + i}] error: the queue is full`,
    "a syslog prefix": (i) => `Jan  ${i + 1} 10:00:0${i} box agent[${88 + i}]: cannot bind`,
    durations: (i) => `not ok 1 - adds (${i + 7}ms)\nDone in ${i}m${i}.5s\nTook ${i}.2 seconds`,
    "request ids": (i) => `Error: upstream failed (request id: req_${NAMES[i]}X, trace ${i}f3a9c0d${i}e)`,
    "short ids": (i) => `worker[${400 + i}] req_7f${i}a txn=${i + 50} elapsed=1.${i} error: busy`,
    uuids: (i) => `job ${i}a1b2c3d-1111-4222-8333-44445555666${i} failed`,
    addresses: (i) => `TypeError: <Job object at 0x7f3a${i}c00${i}d10> is not callable`,
    "temporary paths": (i) => `cannot open /tmp/tmp${NAMES[i]}/out.o`,
    "mktemp names": (i) => `cannot lock /tmp/build-${["aKqzTe", "Pmwxyo", "zzRtla"][i]}/lock: busy`,
    "macOS temporary paths": (i) => `cannot open /var/folders/x${i}/abc/T/run${i}/a.o`,
    colours: (i) => `\x1b[3${i}merror\x1b[0m: no linker`,
    "ports of the client": (i) => `read tcp 10.0.0.2:5123${i}->10.0.0.9:443: connection reset`,
    "the order of lines": (i) => [0, 1, 2].map((n) => `FAILED test_${NAMES[(n + i) % 3]}`).join("\n"),
  };
  for (const [kind, output] of Object.entries(volatile)) {
    it(`sees one error through ${kind}`, () => {
      assert.equal(story(times(3, (i) => fail("./job.sh", output(i)))), "L1 at 2, limit at 3");
    });
  }

  it("is not put off by reads between the failures", () => {
    const failure = fail("go test ./...", "--- FAIL: TestSum");
    const lines = [failure, read("sum.go"), pass("git diff | head"), failure, pass("docker ps"), failure];
    assert.equal(firstStop(lines), "limit at 6");
  });

  it("starts again after an edit, in an editor or a shell, or another command", () => {
    const failure = fail("make", "error: no linker");
    for (const change of [edit(1), pass("sed -i s/a/b/ Makefile"), pass("apt install lld"), pass("export CC=gcc")])
      assert.equal(firstStop([failure, failure, change, failure]), undefined);
  });

  it("takes a failed edit for no change", () => {
    const failure = fail("make", "error: no linker");
    assert.equal(firstStop([failure, failure, { ...edit(1), ok: false }, failure]), "limit at 4");
  });

  it("never takes unknown output for the same without an exit code", () => {
    assert.equal(
      story(times(8, fail("make", undefined, { exitCode: null })), { seconds: 100 }),
      "L1 at 2, L2 at 3, L3 at 4, L4 at 5",
    );
  });

  it("takes its number from the settings", () => {
    assert.equal(firstStop(times(9, fail("make", "no")), { limit: 7 }), "limit at 7");
  });
});
