import assert from "node:assert/strict";
import { traceEventOf } from "../../../src/agents/trace/read";
import { stepOf } from "../../../src/brake/classify/step";
import { DEFAULT_POLICY } from "../../../src/brake/policy";
import { apply, newSession } from "../../../src/brake/session";
import { fromStored, toStored } from "../../../src/store/journal/stored-names";
import { fail } from "../../brake/story";

describe("the stored names", () => {
  const step = stepOf(traceEventOf(fail("make app.c", "error: no rule for app.c\nerror: no linker"), 0).call);
  const session = newSession();
  apply(session, { type: "call", step, at: 0 }, DEFAULT_POLICY);
  const record = JSON.parse(JSON.stringify({ step, session }));
  const hasAll = (object, names) =>
    assert.deepEqual(
      names.split(" ").filter((name) => !(name in object)),
      [],
    );

  it("are those that release 0.1.0 reads", () => {
    const stored = toStored(record);
    const [{ track }] = stored.session.tracks;
    hasAll(stored.step, "call goal means");
    hasAll(stored.step.failure, "identity result outline marks tally sketch template files kin");
    hasAll(track, "gains runs shelved");
    hasAll(track.recent[0], "pair");
    hasAll(track.streaks[0], "states means");
    hasAll(track.streaks[0].attempts[0], "call goal result sketch gains runs");
  });

  it("are read back as they were", () => assert.deepEqual(fromStored(toStored(record)), record));

  it("keeps the stored names of a session's stops", () => {
    const stop = { id: "a", turnEnded: true };
    const session = {
      stop,
      laterStops: [stop],
      closed: [stop],
      undelivered: [stop],
      stoppedByUser: stop,
      objectionsSent: ["k"],
    };
    const old = { id: "a", released: true };
    const stored = { stop: old, laterStops: [old], closed: [old], undelivered: [old], halted: old, returned: ["k"] };
    assert.deepEqual(toStored({ tailBytes: "x", session }), { seam: "x", session: stored });
    assert.deepEqual(fromStored({ seam: "x", session: stored }), { tailBytes: "x", session });
  });
});
