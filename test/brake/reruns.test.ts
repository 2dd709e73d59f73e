import assert from "node:assert/strict";
import { stepOf } from "../../src/brake/classify/step";
import { newHistory } from "../../src/brake/streaks/history";
import { withPageRefusal } from "../../src/brake/streaks/sign-ins";
import { checksAt, edit, fail, firstStop, NAMES, pass, play, story, times, tool } from "./story";

describe("a check that passes again", () => {
  const checks = {
    "a test": pass("go test ./queue -count=1", "ok  \tshop/queue\t0.4s"),
    "a script known by its output": pass("./ci.sh", "All 31 checks passed"),
    "a script that prints OK": pass("python3 race.py", "OK"),
    "a build": pass("./gradlew assemble", "BUILD SUCCESSFUL in 4s"),
    "the project's CI": pass("just ci", "done"),
    "a silent linter": pass("npm run lint"),
    "a tool": tool("run_tests", '{"file":"a.spec.ts"}', "green"),
  };
  for (const [kind, check] of Object.entries(checks))
    it(`gets a hint, and a stop only at the twelfth: ${kind}`, () => {
      assert.equal(story(times(12, check)), "cycle at 3, cycle at 12");
      assert.deepEqual(checksAt(times(3, check)), ["rerunning-a-check"]);
    });
});

describe("a command that only has ci in it", () => {
  for (const line of ["npm ci", "svn ci -m fix", "sh ci/deploy.sh"])
    it(`is no check: ${line}`, () => assert.equal(story(times(3, pass(line, "done"))), "cycle at 2, cycle at 3"));
});

describe("another look at a red test", () => {
  const tap = (name) =>
    `not ok 1 - ${name}\n  ---\n  failureType: 'testCodeFailure'\n  error: '${name} is not a function'\n` +
    "  code: 'ERR_TEST_FAILURE'\n  name: 'TypeError'\n  ...\n# pass 3\n# fail 1";
  const look = (filter, name = "parse") => pass(`node --test 2>&1 | ${filter}`, tap(name));

  it("earns no hint in test-first work", () => {
    const cycle = (i) => [
      edit(i, "a.test.js"),
      fail("node --test", tap(NAMES[i])),
      look("tail -20", NAMES[i]),
      look("grep -A8 'not ok'", NAMES[i]),
      edit(i),
      pass("node --test", `# pass ${i}`),
    ];
    assert.equal(story(times(8, cycle), { seconds: 200 }), "");
    assert.ok(checksAt(cycle(0).slice(0, 3)).includes("another-look"));
  });

  it("names the error by its message", () => {
    assert.match(play(times(2, look("tail"))).hints[0].text, /with “error: 'parse is not a function'”/);
  });

  it("does not go on for ever", () => {
    assert.equal(firstStop(times(9, (i) => look(`tail -${20 + i}`))), "exhausted at 7");
    assert.equal(firstStop(times(9, look("tail"))), "limit at 3");
  });

  it("is not stalled at the third look at a slow suite", () => {
    const looks = ["", " -x", " -vv"].map((flag) => fail(`pytest${flag}`, "E   assert 1 == 2\n1 failed"));
    assert.equal(firstStop(looks, { seconds: 400 }), undefined);
  });
});

describe("a change that spans files", () => {
  const lines = (file) => times(10, (i) => [edit(i, file(i)), fail("cargo check", "error: unresolved import `old`")]);

  it("gets hints and no stop while each edit is to a further file", () => {
    assert.match(story(lines((i) => `${NAMES[i]}.rs`)), /^L1 at 4, L2 at 6, L3 at 8, L4 at 10$/);
    assert.ok(checksAt(lines((i) => `${NAMES[i]}.rs`)).includes("change-spans-files"));
  });

  it("is stopped when the edits go round the same files", () => {
    assert.equal(firstStop(lines((i) => `${NAMES[i % 3]}.rs`)), "exhausted at 12");
  });
});

describe("a refused sign-in after work on signing in", () => {
  const refusal = tool("browser_click", "{}", "URL: https://shop.example.org/login\nWrong password");

  it("is an ordinary failure", () => {
    assert.equal(story([edit(1, "src/LoginForm.tsx"), ...times(3, refusal)]), "L1 at 3, L2 at 4");
    assert.ok(checksAt([edit(1, "src/LoginForm.tsx"), refusal]).includes("own-site"));
    assert.equal(firstStop([edit(1), refusal]), "auth at 2");
  });

  it("is one too in a folder that is named like the site", () => {
    const step = stepOf({ ...refusal, at: 0 });
    const checkIn = (folder) => withPageRefusal(newHistory(), step, folder).checks.signIn;
    assert.deepEqual(["/src/example-web", "C:\\src\\blog"].map(checkIn), ["own-site", "password-form"]);
  });
});

describe("a quick command whose output the terminal loses", () => {
  const run = (isRead, exitCode = 1) =>
    fail("cat nope.txt", isRead ? "cat: nope.txt: No such file" : undefined, { exitCode });

  it("is the same failure, whichever runs were lost", () => {
    for (let lost = 0; lost < 8; lost++) {
      const { stops } = play([1, 2, 4].map((bit) => run(!(lost & bit))));
      const error = lost === 7 ? "exit code 1" : "cat: nope.txt: No such file";
      assert.deepEqual(
        stops.map((stop) => [stop.step, stop.reason, stop.error]),
        [[3, "limit", error]],
      );
    }
    assert.deepEqual(checksAt([run(true), run(false)]), ["same-call-same-exit-code"]);
  });

  it("is not with another exit code, or after an edit", () => {
    assert.equal(firstStop([run(true), run(false, 2), run(false, 3)]), undefined);
    assert.equal(firstStop(times(9, (i) => [edit(i), run(false)])), undefined);
  });
});
