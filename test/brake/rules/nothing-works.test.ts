import assert from "node:assert/strict";
import { edit, fail, firstStop, NAMES, read, story, times } from "../story";

describe("nothing works", () => {
  const miss = (i) => fail(`${NAMES[i]} setup`, `fatal: the ${NAMES[9 - i]} mirror is gone`);

  it("stops ten different failures over five minutes", () => {
    assert.equal(story(times(10, miss), { seconds: 40 }), "nothing-works at 9, stalled at 10");
  });

  it("stops six over a quarter of an hour", () =>
    assert.equal(firstStop(times(10, miss), { seconds: 180 }), "stalled at 6"));

  it("leaves quick trial and error alone", () => assert.equal(story(times(10, miss), { seconds: 10 }), ""));

  it("is put off by edits, and by research with a dead end now and then", () => {
    assert.equal(
      story(
        times(10, (i) => [miss(i), edit(i)]),
        { seconds: 200 },
      ),
      "",
    );
    assert.equal(
      story(
        times(10, (i) => [miss(i), read(NAMES[i])]),
        { seconds: 200 },
      ),
      "",
    );
  });
});
