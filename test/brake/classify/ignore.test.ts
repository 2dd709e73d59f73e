import assert from "node:assert/strict";
import { patternFor } from "../../../src/brake/classify/ignore";
import { edit, fail, firstStop, pass, play, story, times, tool } from "../story";

describe("ignore patterns", () => {
  const ignores = (pattern, line) => story(times(3, line), { ignore: [pattern] }) === "";
  const failing = (command) => fail(command, "error: no");

  it("cover a whole command, with * for any text", () => {
    assert.ok(ignores("make", failing("make")));
    assert.ok(ignores("npm * flaky*", failing("npm  run flaky:e2e")));
    assert.ok(!ignores("make", failing("make deploy")));
    assert.ok(!ignores("make.", failing("makes")));
    assert.ok(!ignores("", failing("make")));
  });

  it("see through a cd and a pipe, but cover no other command of the line", () => {
    assert.ok(ignores("make*", failing("cd app && make all 2>&1 | tail")));
    assert.ok(!ignores("make", failing("make && ./deploy")));
  });

  it("cover cycles, sign-ins and other tools", () => {
    assert.ok(ignores("git status", pass("git status")));
    assert.ok(ignores("docker login*", fail("docker login", "unauthorized")));
    assert.ok(ignores("click", tool("click", "{}", "gone", false)));
  });

  it("leave an ignored command as a change", () => {
    const lines = [failing("make"), failing("make"), pass("./fix"), failing("make")];
    assert.equal(firstStop(lines, { ignore: ["./fix"] }), undefined);
  });

  it("can be made from any stop", () => {
    const lines = [
      failing("API_KEY=hunter2 ./go"),
      failing(`./go ${"long ".repeat(99)}`),
      failing("a\n  b"),
      failing("rm *.o"),
    ];
    for (const line of [...lines, { ...edit("1f"), ok: false }])
      assert.ok(ignores(patternFor(play(times(3, line)).stops[0].action), line), line.input);
    assert.ok(!ignores(patternFor("rm *.o"), failing("rm a.o")));
  });
});
