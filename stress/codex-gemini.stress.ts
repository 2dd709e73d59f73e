// The real Codex and Gemini CLI at length. One story of each, and their quirks, are in test/agents/codex-gemini.e2e.ts.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { codex, hasCodex } from "../test/support/codex";
import { gemini, hasGemini } from "../test/support/gemini";
import { AgentRun, TOKENS } from "../test/support/hooked-agent";
import { attend, times } from "../test/support/scenario";
import { behavesUnderTheBrake } from "./hooked-agent";

/** Longer than Codex's yield time of 30 s and Gemini CLI's timeout of 60 s. */
const LONG_HOLD_MS = 63_000;

(hasCodex && hasGemini ? describe : describe.skip)("Codex and Gemini CLI under the brake", () => {
  const held = [];

  // These two are held while the other tests run, and are answered by the last.
  before(async () => {
    for (const agent of [codex, gemini]) {
      const long = await new AgentRun(agent).connect();
      const watch = await attend(long.sandbox);
      const running = await long.start([...times(3, long.build.command), "echo fixed"]);
      held.push({ long, running, stop: await watch.nextStop(), since: Date.now() });
    }
  });
  after(() => held.forEach(({ long }) => long.dispose()));

  for (const agent of [codex, gemini]) {
    describe(agent.id, () => {
      let run;
      beforeEach(async () => (run = await new AgentRun(agent).connect()));
      afterEach(() => run.dispose());
      behavesUnderTheBrake(() => run);
    });
  }

  describe("an attended stop", () => {
    it("holds both for over a minute, at no cost, and brings each the answer once", async () => {
      await sleep(Math.max(0, held.at(-1).since + LONG_HOLD_MS - Date.now()));
      for (const { long, running, stop } of held) {
        assert.equal(long.model.requests.length, 3);
        assert.equal(long.sandbox.status().stops[0].tokens, 3 * TOKENS);
        long.sandbox.brake("answer", stop.id, "Use padStart instead.");
        await running.done;
        assert.deepEqual(long.model.occurrences("Use padStart instead."), [0, 0, 0, 1, 1]);
        long.assertStops(["limit"]);
      }
    });
  });
});
