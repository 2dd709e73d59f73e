import assert from "node:assert/strict";
import { edit, fail, firstStop, NAMES, pass, story, times, tool } from "../story";

describe("starting afresh", () => {
  const broken = fail("cargo build", "error: linker `cc` is not installed");
  const back = (i) => tool("delegate_task", `build it, ${NAMES[i]}`, `It did not work for ${NAMES[i]}.`);
  const turns = (text, ...work) =>
    times(8, (i) => [broken, ...work.map((make) => make(i)), { type: "prompt", text: text(i) }]);

  it("stops the fourth subagent that meets one error, however it words the command", () => {
    const lines = times(4, (i) => [
      { ...broken, input: `cargo build --profile ${NAMES[i]}`, subagent: NAMES[i] },
      back(i),
    ]);
    assert.equal(story(lines), "fresh-start at 5, exhausted at 7");
  });

  it("leaves subagents alone that run side by side", () => {
    assert.equal(story(times(9, (i) => ({ ...broken, subagent: NAMES[i] }))), "");
  });

  it("leaves subagents alone that slip and then do their work", () => {
    const task = (i) =>
      [broken, ...times(4, (n) => edit(n, NAMES[i]))].map((line) => ({ ...line, subagent: NAMES[i] }));
    assert.equal(story(times(9, (i) => [...task(i), back(i)])), "");
  });

  for (const words of [
    ["continue", "Keep going!"],
    ["继续", "请继续吧"],
    ["Mach weiter", "ok"],
  ]) {
    it(`stops the fifth turn after “${words[0]}”`, () => {
      assert.equal(story(turns((i) => words[i % 2]).slice(0, 9)), "fresh-start at 7, exhausted at 9");
    });
  }

  it("takes a prompt that is only repeated for no news", () =>
    assert.equal(firstStop(turns(() => "jatka")), "exhausted at 11"));

  it("starts again when the user says something new, or the action has worked", () => {
    assert.equal(story(turns((i) => `I installed ${NAMES[i]}, try again`)), "");
    assert.equal(
      story(
        turns(
          () => "go on",
          (i) => pass("cargo build", NAMES[i]),
        ),
      ),
      "",
    );
  });
});
