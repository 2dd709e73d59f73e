import assert from "node:assert/strict";
import { edit, firstStop, NAMES, pass, story, times } from "../story";

describe("a turn that is sent back", () => {
  const end = (i) => ({ type: "turn-end", text: `Fertig, ${NAMES[i]}.` });

  it("is stopped at the sixth end, whatever its words", () => assert.equal(story(times(6, end)), "stalled at 6"));

  it("is stopped although the agent looks at the same things between", () => {
    assert.equal(firstStop(times(9, (i) => [pass("docker ps", "web"), end(i)])), "stalled at 12");
  });

  const healthy = {
    "a conversation": (i) => [{ type: "prompt", text: NAMES[i] }, end(i)],
    "new work each time": (i) => [edit(i), end(i)],
    "news from background jobs": (i) => [
      { type: "prompt", text: `${NAMES[i]} is ready`, human: false },
      { ...end(i), sentBack: false },
    ],
  };
  for (const [kind, step] of Object.entries(healthy))
    it(`is not: ${kind}`, () => assert.equal(story(times(10, step)), ""));
});
