import assert from "node:assert/strict";
import { edit, fail, firstStop, NAMES, pass, play, read, story, times, tool } from "../story";

describe("exhausted", () => {
  it("climbs the whole ladder when different attempts meet one error", () => {
    const attempts = ["make", "npm run build", "python setup.py build", "cargo build", "./compile.sh", "ninja -C out"];
    const lines = attempts.map((attempt) => fail(attempt, "error: linker `cc` not found"));
    assert.equal(story(lines), "L1 at 2, L2 at 3, L3 at 4, L4 at 5, exhausted at 6");
  });

  it("names grinding in the first hint, and stops it at the fifth", () => {
    const { hints, stops } = play(
      times(6, (i) => fail(`node train.js --rate 0.${i + 1}`, "RangeError: out of memory")),
    );
    assert.match(hints[0].text, /2 attempts.*out of memory.*node train.js --rate 0.2.*grinding/);
    assert.deepEqual([stops[0].step, stops[0].reason], [5, "exhausted"]);
  });

  const reworded = {
    versions: (i) => fail(`pip install torch==1.${i}`, `ERROR: No matching distribution found for torch==1.${i}`),
    targets: (i) => fail(`make ${NAMES[i]}`, `make: *** No rule to make target '${NAMES[i]}'.  Stop.`),
    flags: (i) => fail(`tar --${NAMES[i]} a.tgz`, `tar: unrecognized option '--${NAMES[i]}'\nTry 'tar --help'.`),
    branches: (i) =>
      fail(`git checkout fix/${NAMES[i]}`, `error: pathspec 'fix/${NAMES[i]}' did not match any file(s)`),
    ports: (i) => fail(`curl localhost:808${i}`, `curl: (7) Failed to connect to localhost port 808${i}`),
    addresses: (i) => fail(`wget https://example.org/v${i}/a.tgz`, `https://example.org/v${i}/a.tgz: ERROR 404`),
    "numbered folders": (i) => fail(`ls /nope${i}`, `ls: cannot access '/nope${i}': No such file or directory`),
    "guesses at one file": (i) =>
      fail(`cat ${NAMES[i]}/app.yml`, `cat: ${NAMES[i]}/app.yml: No such file or directory`),
    "a silent command": (i) => fail(`curl -sf --max-time=${i + 1} example.org`, "", { exitCode: 22 }),
    "a message without a word for error": (i) => fail(`./run.sh --try ${i}`, "the flux is out of range"),
    "a counter of an unknown kind": (i) => fail("./sync.sh", `error: ticket ${i + 3} was turned away`),
    "edits that do not apply": (i) => ({
      ...edit(i),
      ok: false,
      output: `String to replace not found.\nString: ${NAMES[i]}`,
    }),
    selectors: (i) => tool("click", `{"selector":"#${NAMES[i]}"}`, `Error: no element matches #${NAMES[i]}`, false),
  };
  for (const [kind, attempt] of Object.entries(reworded)) {
    it(`stops rewording by the sixth: ${kind}`, () => {
      assert.match(story(times(6, attempt)), /^L1 at 2, .*exhausted at [56]/);
    });
  }

  it("follows one wall across tools and their wordings", () => {
    const lines = [
      { ...read("/srv/keys.db", "EACCES: permission denied, open '/srv/keys.db'"), ok: false },
      fail("cat /srv/keys.db", "cat: /srv/keys.db: Permission denied"),
      fail("python3 dump.py", "PermissionError: [Errno 13] Permission denied: '/srv/keys.db'"),
      fail("cp /srv/keys.db .", "cp: cannot open '/srv/keys.db' for reading: Permission denied"),
      tool("fs_stat", "/srv/keys.db", "Permission denied", false),
      fail("go run .", "open /srv/keys.db: permission denied"),
    ];
    assert.equal(firstStop(lines), "exhausted at 6");
  });

  it("stops edits after which the error has not moved, though its line has", () => {
    const lines = times(6, (i) => [
      edit(i),
      edit(i + 50),
      read(NAMES[i]),
      fail("tsc", `a.ts(${i + 4},2): error TS2304: no 'x'`),
    ]);
    assert.equal(firstStop(lines), "exhausted at 24");
    assert.match(play(lines).hints[0].text, /did not move the error, so reread/);
  });

  it("gives twice the room to edits that keep changing the other errors", () => {
    const attempt = (i) => fail(`./check round${i}`, `error: ${NAMES[i % 10]} is missing\nerror: 2 links are dead`);
    assert.equal(firstStop(times(12, (i) => [edit(i), attempt(i)])), "exhausted at 24");
  });

  it("does not add up failures that lie far apart", () => {
    const lines = times(8, (i) => [fail("make", "error: no linker"), ...times(3, (n) => pass(`./fix ${i}${n}`))]);
    assert.equal(firstStop(lines), undefined);
  });

  const progress = {
    "the error changes": (i) => `TypeError: ${NAMES[i]} is not a function`,
    "the value changes": (i) => `AssertionError: expected 9, got ${i}`,
    "the count falls": (i) => `FAILED test_last - assert False\n${12 - i} failed, ${i} passed in 2s`,
    "the count falls in Maven's words": (i) => `Tests run: 20, Failures: ${10 - i}, Errors: 0\nBUILD FAILURE`,
    "the count falls in a linter's words": (i) => `✖ ${30 - i} problems (${30 - i} errors, 0 warnings)`,
    "the share of failures falls": (i) => `Error: snapshot mismatch\n${12 - i} of 40 tests failed`,
    "the score rises": (i) => `Error: the suite is red\npassed ${20 + i}/40`,
    "a count of anything falls": (i) => `Error: ${12 - i} files still need formatting`,
    "the list of errors shrinks": (i) => times(10 - i, (n) => `a.c:${n + 1}:1: error: expected ';'`).join("\n"),
    "the first error changes": (i) => `error: ${NAMES[i]} is unused\nerror: the licence is missing`,
    "the file changes": (i) => `  File "${NAMES[i]}.py", line 3\n    print "x"\nSyntaxError: invalid syntax`,
    "the error is further down": (i) =>
      `  File "a.py", line ${i + 3}\n    print "${NAMES[i]}"\nSyntaxError: invalid syntax`,
    "the assertion changes": (i) => `  File "t.py", line 3\n    assert ${NAMES[i]}\nAssertionError`,
  };
  for (const [kind, output] of Object.entries(progress)) {
    it(`sees progress when ${kind}`, () => {
      assert.equal(
        story(
          times(9, (i) => [edit(i), fail("make check", output(i))]),
          { seconds: 90 },
        ),
        "",
      );
    });
  }

  it("sees progress in a count that falls without an edit", () => {
    assert.equal(story(times(9, (i) => fail("./fix-next.sh", `${20 - i} errors left`))), "");
    assert.equal(story(times(9, (i) => fail("./drain.sh", `error: backlog is ${20 - i}`))), "");
  });

  it("sees no progress in going back to an earlier error", () => {
    const lines = times(12, (i) => fail(`sed -i ${i}d a.c && make`, i % 2 ? "error: no main" : "error: two mains"));
    assert.match(firstStop(lines), /exhausted/);
  });

  const batches = {
    "missing files": (i) => fail(`cat docs/${NAMES[i]}.md`, `cat: docs/${NAMES[i]}.md: No such file or directory`),
    "numbered files": (i) => fail(`gunzip part${i}.gz`, `gzip: part${i}.gz: not in gzip format`),
    "files that the error does not name": (i) => fail(`python load.py ${NAMES[i]}.csv`, "ValueError: no header"),
    "files that fail in silence": (i) => fail(`./valid ${NAMES[i]}.xml`, ""),
    "reads of missing files": (i) => ({ ...read(`${NAMES[i]}.md`, "File does not exist."), ok: false }),
    "edits of unread files": (i) => ({ ...edit(i, `${NAMES[i]}.ts`), ok: false, output: "Read the file first." }),
    folders: (i) => fail(`cd ${NAMES[i]} && npm run lint`, 'npm error Missing script: "lint"'),
    "programs that are not there": (i) => fail(`${NAMES[i]} -V`, `bash: ${NAMES[i]}: command not found`),
  };
  for (const [kind, item] of Object.entries(batches)) {
    it(`leaves a batch alone: ${kind}`, () => assert.equal(story(times(10, item)), ""));
  }

  it("tells fixing one file after another from writing versions of one", () => {
    const run = (file, i) => [edit(i, file), fail(`python ${file}`, "SyntaxError: invalid syntax")];
    assert.equal(story(times(8, (i) => run(`${NAMES[i]}.py`, i))), "");
    assert.equal(firstStop(times(8, (i) => run(`try${i}.py`, i))), "exhausted at 12");
  });

  it("still stops at an item of a batch that is tried three times", () => {
    const item = batches["files that the error does not name"];
    assert.equal(firstStop([item(0), item(1), item(2), item(1), item(1), item(1)]), "limit at 5");
  });

  it("leaves a tool alone that fails for some targets and works for others", () => {
    const fetch = (i) => tool("WebFetch", `https://${i}.example.org`, i % 3 ? "Error: 403" : `page ${i}`, i % 3 === 0);
    assert.equal(firstStop(times(24, fetch)), undefined);
  });
});
