import assert from "node:assert/strict";
import { DEFAULT_POLICY } from "../../../src/brake/policy";
import { stepOf } from "../../../src/brake/classify/step";
import { advance } from "../../../src/brake/advance";
import { continueStreak, newHistory } from "../../../src/brake/streaks/history";
import { edit, fail, firstStop, NAMES, pass, play, read, story, times, tool } from "../story";

const broken = fail("make", "error: no linker");
const otherWork = (count) => times(count, (i) => pass(`./chore ${i}`));

describe("a streak", () => {
  it("ends at a success", () => {
    assert.equal(story([broken, broken, pass("make"), broken, broken]), "L1 at 2, L1 at 5");
  });

  it("ends when a rewording works", () => {
    assert.equal(story([broken, pass("cd . && make -j4 2>&1 | tail"), broken]), "");
  });

  it("does not end when a pipe hides the exit code of a complaint", () => {
    const output = "a.png: cannot be decoded";
    assert.equal(story([fail("identify a.png", output), pass("identify a.png | tail", output)]), "L1 at 2");
  });

  it("ends at the user's prompt, but not at the end of a turn", () => {
    assert.equal(firstStop([broken, broken, { type: "prompt" }, broken]), undefined);
    assert.equal(firstStop([broken, broken, { type: "turn-end" }, broken]), "limit at 4");
  });

  it("is forgotten after twenty other calls", () => {
    assert.equal(story([broken, ...times(21, (i) => read(`${i}.c`)), broken]), "");
    assert.equal(story([broken, ...times(19, (i) => read(`${i}.c`)), broken]), "L1 at 21");
  });

  it("belongs to one subagent", () => {
    assert.equal(story(times(6, (i) => ({ ...broken, subagent: NAMES[i] }))), "");
  });

  it("counts a parallel batch once, with one hint and one stop", () => {
    const batch = (id) => times(4, (i) => fail(`cat ${NAMES[i]}.md`, "No such file", { batch: id }));
    assert.equal(story(times(8, { ...broken, batch: "a" })), "");
    assert.equal(story([...batch("a"), ...batch("b"), ...batch("c")]), "L1 at 5, limit at 9");
  });

  it("is not fed by failures that have nothing in common", () => {
    assert.equal(story(times(9, (i) => fail(NAMES[i], ""))), "");
    assert.equal(story(times(9, (i) => fail(NAMES[i], "Command failed with exit code 1"))), "");
    assert.equal(story(times(9, (i) => fail(`./${NAMES[i]}`, `${NAMES[i]} is unhappy`))), "");
  });
});

describe("Continue", () => {
  function stopsOf(lines) {
    const track = newHistory();
    return lines.flatMap((line, i) => {
      const { stop } = advance(track, stepOf({ name: "Bash", at: 0, ...line }), DEFAULT_POLICY);
      if (stop) continueStreak(track, stop.key, DEFAULT_POLICY);
      return stop ? [i + 1] : [];
    });
  }

  it("doubles the thresholds each time", () => {
    assert.deepEqual(stopsOf(times(21, broken)), [3, 9, 21]);
    assert.deepEqual(stopsOf(times(21, read("a"))), [3, 9, 21]);
    assert.deepEqual(stopsOf(times(7, fail("docker login", "unauthorized"))), [1, 3, 7]);
  });

  it("lasts until the action succeeds", () => {
    assert.deepEqual(stopsOf([...times(3, broken), pass("make"), ...times(3, broken)]), [3, 7]);
  });
});

describe("the reminder to report", () => {
  it("comes once, when the agent has moved on from L1", () => {
    assert.equal(story([broken, broken, ...otherWork(12)]), "L1 at 2, unreported at 5");
    assert.match(play([broken, broken, ...otherWork(3)]).hints[1].text, /“make” has failed 2 times.*no linker.*report/);
  });

  it("does not come for one failure, a solved one, or a few reads and edits", () => {
    assert.equal(story([broken, ...otherWork(12)]), "");
    assert.equal(story([broken, broken, pass("make"), ...otherWork(12)]), "L1 at 2");
    assert.equal(story([broken, broken, ...times(4, (i) => [read(NAMES[i]), edit(i)])]), "L1 at 2");
  });

  it("does not come once the agent has spoken", () => {
    const words = [
      pass("ls", "", { said: "The build fails, so I will skip it." }),
      tool("ask_user", "?", "ok"),
      { type: "turn-end" },
    ];
    for (const word of words) assert.equal(story([broken, broken, word, ...otherWork(12)]), "L1 at 2");
  });
});

describe("strict", () => {
  const strict = { preset: "strict" };

  it("stops any three failures of an action", () => {
    const lines = times(3, (i) => [edit(i), fail("npm test", `${9 - i} failing\nError: ${NAMES[i]}`)]);
    assert.equal(story(lines, strict), "L1 at 4, limit at 6");
    assert.equal(story(times(3, fail("make", undefined)), strict), "L1 at 2, limit at 3");
    assert.equal(firstStop([broken, broken, pass("make"), broken], strict), undefined);
  });

  it("sends a turn back once for a failure that it does not report", () => {
    const end = { type: "turn-end", text: "All done, with no errors." };
    assert.equal(story([broken, end, fail("x", "y"), end], strict), "send-back at 2");
    assert.equal(story([broken, { ...end, text: "I couldn't build it." }], strict), "");
    assert.equal(story([broken, pass("make"), end], strict), "");
    assert.equal(story([broken, end]), "");
  });
});

describe("advisory", () => {
  const advisory = { preset: "advisory" };

  it("climbs the ladder and never stops", () => {
    assert.equal(story(times(9, broken), advisory), "L1 at 2, L2 at 3, L3 at 4, L4 at 5");
  });

  it("hints when one tool fails three times in a row, then cools down for eight steps", () => {
    const lines = times(12, (i) => fail(`./job-${i}.sh`, `error: ${"x".repeat(i + 1)}`));
    assert.equal(story(lines, advisory), "tool-failures at 3, tool-failures at 11");
    assert.equal(story([lines[0], lines[1], pass("ls"), lines[2]], advisory), "");
    assert.equal(story([lines[0], lines[1], read("a"), read("b"), read("c"), lines[2]], advisory), "");
  });

  it("measures that window in the model's steps, however many calls each has", () => {
    const failing = (i, batch) => fail(`./job-${i}.sh`, `error: ${"x".repeat(i + 1)}`, { batch });
    const step = (i) => [failing(i, i), ...times(3, (n) => ({ ...read(`file-${i}-${n}`), batch: i }))];
    assert.equal(story(times(3, step), advisory), "tool-failures at 9");
    assert.equal(
      story(
        times(5, (i) => failing(i, 1)),
        advisory,
      ),
      "tool-failures at 3",
    );
  });

  it("advises where a sign-in or a cycle would stop", () => {
    assert.equal(story([fail("docker login", "unauthorized")], advisory), "auth at 1");
    assert.equal(story(times(8, read("a")), advisory), "cycle at 3");
    assert.deepEqual(play(times(8, read("a")), advisory).stops, []);
  });
});

it("says nothing when it is not enabled", () => assert.equal(story(times(9, broken), { enabled: false }), ""));
