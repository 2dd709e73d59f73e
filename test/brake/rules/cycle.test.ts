import assert from "node:assert/strict";
import { checksAt, edit, fail, firstStop, NAMES, pass, read, story, times, tool } from "../story";

describe("cycle", () => {
  it("warns at the second identical success, and stops the third", () => {
    const calls = [read("a.ts"), pass("git status", "clean"), pass("sed -i s/a/a/ f"), edit(1), pass("./show", "ok")];
    for (const call of calls) assert.equal(story(times(3, call)), "cycle at 2, cycle at 3", call.input);
  });

  it("stops calls that take turns", () => {
    assert.equal(firstStop(times(4, () => [read("a"), read("b"), pass("ls", "a b")])), "cycle at 9");
  });

  it("stops the rereading of code that speaks of running things", () => {
    assert.equal(firstStop(times(3, read("status.ts", "export const running = true;"))), "cycle at 3");
    assert.equal(firstStop(times(3, pass("grep -rn status src", "a.ts:1:let pending"))), "cycle at 3");
  });

  it("is slower to stop a search that finds nothing", () => {
    assert.equal(firstStop(times(9, fail("grep -r old src", ""))), "cycle at 6");
  });

  const healthy = {
    "green checks after edits": (i) => [edit(i), pass("npm test", "20 passing")],
    "green checks after edits known by their path alone": () => [{ ...edit(0), input: "a.ts" }, pass("tsc")],
    "a file reread between new things": (i) => [read("plan.md"), read(NAMES[i])],
    "new data": (i) => tool("next_page", "{}", NAMES[i]),
    "unknown output": () => ({ tool: "shell", input: "make", ok: true }),
    "one parallel batch": () => ({ ...read("a"), batch: "b" }),
    sleeping: () => pass("sleep 30"),
    "a check after a sleep": () => pass("sleep 5; ls out", "a"),
    "a check between sleeps": () => [pass("sleep 5"), pass("cat out.txt", "a")],
    "a job that says it is running": () => pass("curl -s example.org/jobs/7", '{"state":"IN_PROGRESS"}'),
    "a status file": () => pass("cat job.state", "running"),
    "a tool for polling": () => tool("BashOutput", '{"id":"7"}', ""),
    "watching a cluster": () => pass("kubectl get pods", "web 0/1 Init"),
    "watching a log": () => pass("tail -1 build.out", "linking"),
  };
  for (const [kind, step] of Object.entries(healthy)) {
    it(`is no cycle: ${kind}`, () => assert.equal(story(times(10, step)), ""));
  }

  it("stops watching that never pauses, in the end", () => {
    assert.equal(firstStop(times(30, pass("docker ps", "web"))), "cycle at 30");
    assert.equal(firstStop(times(90, pass("sleep 9; docker ps", "web"))), undefined);
  });

  it("takes a call that is repeated once a minute for polling", () => {
    assert.equal(story(times(10, pass("ls out", "a")), { seconds: 60 }), "");
    assert.equal(
      story(
        times(10, () => [pass("./job 7", "not finished"), read("plan.md")]),
        { seconds: 30 },
      ),
      "",
    );
  });
});

describe("a cycle's room", () => {
  const test = pass("go test ./queue -count=1", "ok");
  const limits = {
    "proving-a-fix": [25, [edit(1), ...times(30, test)]],
    "asking-slowly": [21, times(30, read("todo.txt")), 90],
    watching: [30, times(30, pass("docker ps", "web"))],
    "watching-slowly": [60, times(60, pass("docker ps", "web")), 60],
    "effect-adds-up": [12, times(30, tool("keyboard", '{"action":"press"}', "Done"))],
    "only-numbers-change": [
      8,
      times(30, (i) => tool("mcp__slack__post_message", '{"text":"Done!"}', `{"ts":"171234${i}999.000100"}`)),
    ],
    "making-sure-of-a-no": [6, times(30, fail("grep -r old src", ""))],
  };
  for (const [check, [step, lines, seconds = 5]] of Object.entries(limits)) {
    it(check, () => {
      assert.equal(story(lines.slice(0, step), { seconds }), `cycle at ${step - 1}, cycle at ${step}`);
      assert.deepEqual(checksAt(lines.slice(0, step), { seconds }).at(-1), check);
    });
  }

  const counted = {
    "a comment from the shell": (i) =>
      pass("gh issue comment 7 -b Fixed", `https://github.com/a/b/issues/7#issuecomment-23456789${i}`),
    "a ticket's number": (i) => tool("create_ticket", '{"title":"Broken"}', `已创建工单 OPS-${40 + i}`),
    "a thought's number": (i) => tool("think", `{"thought":"All is done.","number":${i}}`, `Thought ${i} noted`),
    "a request's id": (i) => tool("get_weather", "{}", `{"sky":"clear","requestId":"${NAMES[i]}-x${i}k"}`),
  };
  for (const [kind, step] of Object.entries(counted)) {
    it(`is not renewed by ${kind}`, () => assert.equal(firstStop(times(10, step)), "cycle at 8"));
  }

  const moving = {
    "a number that falls": (i) => pass("./prune", `${90 - i} to go`),
    "a number that leaps": (i) => pass("./import", `${500 * i} users`),
    "a count of work done": (i) => pass("./work", `processed job ${i}`),
    "a file that grows": (i) => pass("wc -l out.csv", `${i} out.csv`),
  };
  for (const [kind, step] of Object.entries(moving))
    it(`is renewed by ${kind}`, () => assert.equal(story(times(20, step)), ""));

  it("never ends without a warning that the model has read", () => {
    assert.equal(story(times(3, read("a")), { cycle: 2 }), "cycle at 2, cycle at 3");
  });
});
