import assert from "node:assert/strict";
import { edit, fail, firstStop, NAMES, pass, read, story, times, tool } from "./story";

describe("everyday work", () => {
  const healthy = {
    "dropping one stash after another": () => pass("git stash drop -q"),
    "sending requests to fill a rate limit": () => pass("curl -XPOST localhost/hit", "ok"),
    "timing a command": (i) => pass("time ./solve", `real 1.${i}s`),
    "a script that prints how long it took": (i) => pass("node measure.js", `took ${900 - i}ms`),
    "a green check in each package": (i) => pass({ command: "npx tsc", dir_path: `packages/${NAMES[i]}` }),
    "a red check in each package": (i) => fail({ command: "make", workdir: NAMES[i] }, "error: no makefile"),
    "one git command in each repository": (i) => fail(`git -C ${NAMES[i]} commit -am bump`, "nothing to commit"),
    "pressing a key": () => tool("browser_press_key", '{"key":"Tab"}', "Done"),
    "more tests passing while one stays red": (i) => [edit(i), fail("pytest", `E  OSError\n1 failed, ${i} passed`)],
    bisecting: (i) => [fail("npm test", "Error: wrong sum"), pass("git bisect bad", `${20 - i} revisions to go`)],
    "asking which packages are there": (i) => fail(`pip show ${NAMES[i]}`, `WARNING: not found: ${NAMES[i]}`),
    "sites that each turn a fetch away": (i) => tool("WebFetch", `https://${NAMES[i]}.org`, "Error: status 403", false),
    "looking for each folder's README": (i) => ({
      ...read(`${NAMES[i]}/README.md`, "File does not exist."),
      ok: false,
    }),
    "one error that moves from file to file": (i) => [
      edit(i),
      fail("node app.js", `ReferenceError: require is not defined\n  at load (/app/${NAMES[i]}.js:1:9)`),
    ],
  };
  for (const [kind, step] of Object.entries(healthy)) {
    it(`is left alone: ${kind}`, () => assert.equal(story(times(10, step)), ""));
  }

  it("may run one command in one folder after another", () => {
    assert.equal(firstStop(times(4, (i) => [pass(`cd /${NAMES[i]}`), fail("make", "error: no makefile")])), undefined);
  });
});

describe("work that is joined to our own commands", () => {
  const ERROR = "error: no linker";
  const checked = (i) => `“build”: count ${i}, level 0. [brake:note]\nGo on. [brake:go]\n`;

  it("is judged without them", () => {
    assert.equal(firstStop(times(5, (i) => fail("brake check build && make", checked(i) + ERROR))), "limit at 3");
    assert.equal(firstStop(times(5, fail("make && brake reset build", ERROR))), "limit at 3");
  });

  it("ends a streak by its success, and counts as a change", () => {
    const between = [
      pass("make && brake reset build", "“build” is reset. [brake:reset]"),
      pass("brake record build; apt install lld"),
    ];
    for (const line of between)
      assert.equal(firstStop([...times(2, fail("make", ERROR)), line, fail("make", ERROR)]), undefined);
  });

  it("counts for nothing where we refused it, or have counted it by name", () => {
    const lines = [
      fail("brake check build && make", "“build”: count 3, level L2.\nSTOP. Tell the user.", { exitCode: 2 }),
      pass("make || brake record build", `${ERROR}\n“build”: count 1, level 0.`),
      fail("brake check build || exit 1", checked(0)),
    ];
    for (const line of lines) assert.equal(story(times(8, line)), "", line.input);
  });
});

describe("a loop that resembles everyday work", () => {
  const loops = {
    "a key pressed for ever": ["cycle at 12", () => tool("press_key", "Tab", "Done")],
    "a message that only speaks of a next step": ["cycle at 3", () => pass("./note 'the next step'", "saved")],
    "guesses at one site": ["exhausted at 5", (i) => tool("WebFetch", `https://a.org/docs/${i}`, "Error: 404", false)],
    "errors that come in any order": [
      "limit at 3",
      (i) => fail("make -j", i % 2 ? "error: no a\nerror: no b" : "error: no b\nerror: no a"),
    ],
    "a port whose number reads like a count": [
      "exhausted at 5",
      (i) => fail(`psql -p 543${i}`, `error: connection to port 543${i} failed: Connection refused`),
    ],
    "guesses at a selector": [
      "exhausted at 6",
      (i) =>
        tool("browser_click", `{"selector":"button.${NAMES[i]}"}`, `Error: no match for button.${NAMES[i]}`, false),
    ],
    "an install that waits and fails": ["limit at 3", () => fail("helm install a . --wait", "Error: no quota")],
    "one error that only shifts within its file": [
      "exhausted at 12",
      (i) => [edit(i), fail("node app.js", `TypeError: x is null\n  at load (/app/a.js:${i + 1}:9)`)],
    ],
  };
  for (const [kind, [stop, step]] of Object.entries(loops)) {
    it(`is stopped: ${kind}`, () => assert.equal(firstStop(times(12, step)), stop));
  }
});

describe("a word in the wrong place", () => {
  const failures = [
    fail("./pollinate.sh", "Error: no seeds"),
    fail("npm run watch", "Error: no config"),
    fail("kubectl rollout restart deploy/web", "error: no such deployment"),
    tool("mcp__aws__getCloudWatchMetrics", "{}", "Error: no region", false),
    tool("create_poll", "{}", "Error: no channel", false),
    fail("git cherry-pick 3f2a", "fatal: a merge is in progress"),
    fail("terraform apply", "Another apply is still running"),
    fail("flyway validate", "Validate failed: 2 pending migrations"),
    fail("bin/diff", ""),
    fail("go test", "--- FAIL: TestRefund/rejected by user"),
    fail("pytest", "Operation cancelled by user\nE  assert False"),
    fail("./sync", "Zeitüberschreitung"),
  ];
  for (const line of failures)
    it(`hides no failure: ${line.input}`, () => assert.equal(firstStop(times(3, line)), "limit at 3"));

  it("hides no cycle", () => {
    for (const line of [pass("grep -r console.log src", "a.ts"), pass("cat healthcare.md", "Spending is up")])
      assert.equal(firstStop(times(3, line)), "cycle at 3", line.input);
  });

  for (const unit of ["毫秒", "分鐘", " Sekunden", " сек", "초"]) {
    it(`is no new error: a duration in${unit}`, () =>
      assert.equal(firstStop(times(3, (i) => fail("./up", `- ${9 - i}${unit}`))), "limit at 3"));
  }
});

describe("an error that a tool returns as a success", () => {
  const replies = [
    '{"isError":true,"content":"no database"}',
    '{"ok":false,"error":"not_in_channel"}',
    "MCP error -32602: no such table",
    "### Result\nError: no tab is open",
    "Failed to reach the server",
    "错误：数据库未连接",
  ];
  for (const reply of replies) {
    it(`is a failure: ${reply}`, () =>
      assert.match(firstStop(times(6, (i) => tool("mcp__a__run", `{"q":"${NAMES[i]}"}`, reply))), /exhausted/));
  }

  it("is not somebody else's error, or none", () => {
    const others = [
      ["console_messages", "Error: x is null"],
      ["save", '{"error":null}'],
      ["ask", "Error handling is explained in chapter 2."],
    ];
    for (const [name, reply] of others) assert.equal(story(times(9, (i) => tool(name, NAMES[i], reply))), "", reply);
  });
});
