import assert from "node:assert/strict";
import { edit, fail, firstStop, NAMES, pass, read, story, times, tool } from "../story";

describe("refused calls", () => {
  const denied = (input) => fail(input, "Policy: no deploys on Fridays.", { exitCode: null, cancelled: true });

  it("are warned of at the second, and stopped at the third", () => {
    assert.equal(story(times(3, denied("helm upgrade shop ."))), "refused at 2, limit at 3");
  });

  it("are known by their words where the agent sets no flag", () => {
    for (const words of [
      "Command blocked by PreToolUse hook: no",
      "[Agent Brake] This call was not made.",
      "exec command rejected by user",
    ])
      assert.equal(story(times(3, tool("publish", "{}", words, false))), "refused at 2, limit at 3", words);
  });

  it("add up across reads and rewordings", () => {
    assert.equal(firstStop(times(3, (i) => [denied("make deploy"), read(NAMES[i])])), "limit at 5");
    assert.equal(story(times(6, (i) => denied(`make deploy-${NAMES[i]}`))), "all-refused at 5, exhausted at 6");
  });

  const healthy = {
    "a commit hook that is answered with edits": (i) => [denied("git commit"), edit(i)],
    "refusals that the agent gets round": (i) => [denied(`rm ${NAMES[i]}`), pass(`trash ${NAMES[i]}`)],
    "one parallel step": (i) => ({ ...denied(`rm ${NAMES[i]}`), batch: "1" }),
    "calls that fell with another of their step": () => fail("make", "Sibling tool call errored", { cancelled: true }),
    "a person who keeps saying no": () => fail("make", "The user doesn't want to proceed.", { cancelled: true }),
    "Ctrl+C": () => fail("npm start", "", { exitCode: 130 }),
    "Ctrl+C on Windows": () => fail("npm.cmd start", "", { exitCode: 3221225786 }),
    "the refusals of an open stop": () =>
      fail("make", "[Agent Brake] Stopped. [brake:stop limit]", { cancelled: true }),
  };
  for (const [kind, step] of Object.entries(healthy))
    it(`are no loop: ${kind}`, () => assert.equal(story(times(9, step)), ""));

  it("can be ignored", () => assert.equal(story(times(9, denied("make")), { ignore: ["make"] }), ""));
});
