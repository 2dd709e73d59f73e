import assert from "node:assert/strict";
import { checksAt, edit, firstStop, pass, story, times, tool } from "../story";

const wait = tool("await_workers", '{"seconds":60}', "Timed out waiting for a message.");
const list = (state, i = 0) => tool("workers", '{"action":"list"}', `lint: ${state} (${i}m ago)\ndocs: ${state}`);
const minutes = { seconds: 30 };

describe("waiting", () => {
  const finished = {
    "a list of workers": (i) => [wait, list("finished", i)],
    "a job's state": () => [pass("sleep 55"), pass("curl -s localhost/jobs/7", '{"id":7,"state":"SUCCEEDED"}')],
    "an empty queue": () => [pass("sleep 55"), pass("./queue", "No jobs are running.")],
    "a table's rows": (i) => [
      pass("sleep 55"),
      pass("kubectl get pods", `NAME READY STATUS AGE\netl 0/1 Completed ${i}m`),
    ],
    "a log's last line": () => [pass("sleep 55"), pass("tail -2 build.log", "linking\nBUILD SUCCESSFUL")],
  };
  for (const [kind, round] of Object.entries(finished))
    it(`hints at, and then stops, a wait for work that is over by ${kind}`, () => {
      assert.equal(story(times(18, round), minutes), "waiting at 19, cycle at 33");
      assert.ok(checksAt(times(3, round).slice(0, -1)).includes("work-has-finished"));
    });

  it("stops waits that return at once before the minutes are up, whichever tool makes them", () => {
    const exited = (i) => tool("process", '{"action":"wait","id":"p1"}', `{"status":"exited","uptime_seconds":${i}}`);
    assert.equal(story(times(62, exited), { seconds: 2 }), "waiting at 29, cycle at 60");
  });

  const healthy = {
    "a table with a row that is not over": () => [wait, pass("./jobs", "JOB STATUS\nlint done\ndocs not done")],
    "work that still runs": () => [wait, list("running")],
    "one worker of two": () => [wait, tool("workers", "{}", '[{"status":"done"},{"status":"running"}]')],
    "one job after another": (i) => [pass("sleep 55"), pass("./latest", `job ${i} completed`)],
    "waits between other work": (i) => [wait, list("finished"), edit(i)],
  };
  for (const [kind, round] of Object.entries(healthy))
    it(`leaves alone ${kind}`, () => assert.equal(story(times(120, round), minutes), ""));

  it("only hints, after an hour, where nothing says that the work is over", () => {
    const silent = () => [tool("wait", "{}", "done"), pass("tail -2 train.log", "loading\nreading the data... done")];
    assert.equal(story(times(200, silent), minutes), "waiting at 123");
  });
});

describe("a parent that checks on its subagent", () => {
  const check = tool("read_agent", '{"id":"a1"}', "Nothing to report.");

  it("shares that subagent's progress", () => {
    assert.equal(story(times(80, (i) => [{ ...edit(i), subagent: "a1" }, check])), "");
  });

  it("is stopped once the subagent brings nothing new", () => {
    assert.equal(firstStop([{ ...edit(0), subagent: "a1" }, ...times(5, check)]), "cycle at 4");
  });

  it("is still stopped for repeating an action of its own", () => {
    assert.equal(firstStop(times(9, (i) => [{ ...edit(i), subagent: "a1" }, pass("./deploy", "sent")])), "cycle at 6");
  });
});
