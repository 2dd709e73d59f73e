import assert from "node:assert/strict";
import { edit, fail, firstStop, pass, read, story, times, tool } from "../story";

describe("stalled", () => {
  const slow = ["docker build .", "podman build .", "buildah bud"].map((call) =>
    fail(call, "error: no mirror answers"),
  );

  it("stops one error that has lasted five minutes", () => {
    assert.equal(firstStop(slow, { seconds: 150 }), "stalled at 3");
    assert.equal(firstStop(slow, { seconds: 149 }), undefined);
    assert.equal(firstStop(slow, { seconds: 30, stalledMinutes: 1 }), "stalled at 3");
  });

  it("needs three failures", () => assert.equal(firstStop(slow.slice(1), { seconds: 900 }), undefined));

  it("is put off by any success but a read", () => {
    assert.equal(firstStop([slow[0], slow[1], read("a"), slow[2]], { seconds: 150 }), "stalled at 4");
    assert.equal(firstStop([slow[0], slow[1], edit(1), slow[2]], { seconds: 150 }), undefined);
  });

  it("takes timeouts for one error, whatever was printed until then", () => {
    const lines = times(3, (i) => fail(`./fetch-${"abc"[i]}`, `got ${"abc"[i]}\nCommand timed out after ${i + 2}m`));
    assert.equal(firstStop(lines, { seconds: 200 }), "stalled at 3");
    const silent = times(3, (i) => fail(`timeout 200 ./fetch-${"abc"[i]}`, "", { exitCode: 124 }));
    assert.equal(firstStop(silent, { seconds: 200 }), "stalled at 3");
  });
});

describe("a failing poll", () => {
  const refused = "curl: (7) Failed to connect to localhost port 80";
  const polls = {
    "after a sleep": () => fail("sleep 5 && curl localhost", refused),
    "before a sleep": () => fail("./ping.sh || { sleep 5; exit 1; }", ""),
    "between sleeps": () => [pass("sleep 5"), fail("psql -c 'select 1'", "psql: error: Connection refused")],
    "between waits of a tool": () => [tool("wait", '{"s":5}', "done"), fail("ls out", "ls: out: No such file")],
    "with two checks for each wait": () => [fail("sleep 5; curl localhost", refused), fail("nc -z db 5432", "")],
    "with a sleep in its script": () => fail("python -c 'time.sleep(9); get(url)'", "ConnectionError: refused"),
    "in a loop": () => fail("for i in 1 2 3; do curl localhost && break; sleep 1; done", refused),
    "by a program that waits": () => fail("kubectl wait --for=condition=ready pod/web", "error: timed out waiting"),
    "that says more time is needed": () => fail("gh pr checks 7", "build\tpending\t0", { exitCode: 8 }),
    "of a database": () => fail("pg_isready", "no response"),
  };
  for (const [kind, poll] of Object.entries(polls)) {
    it(`is no failure: ${kind}`, () => assert.equal(story(times(12, poll), { seconds: 60 }), ""));
  }

  it("does not go on for ever", () => {
    assert.equal(story(times(30, polls["after a sleep"]), { seconds: 60 }), "stalled at 30");
  });

  it("is not what hammering after one wait is", () => {
    assert.equal(firstStop([pass("sleep 5"), ...times(4, fail("curl localhost", refused))]), "limit at 5");
  });

  it("is not what restarting a server is", () => {
    assert.equal(firstStop(times(3, fail("node app.js & sleep 2; curl localhost", refused))), "limit at 3");
  });
});
