import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { ledgerSince } from "../../src/features/usage/usage";
import { openHome } from "../../src/store/settings/home";
import { TOKENS } from "./hooked-agent";

const { TEST_CCUSAGE } = process.env;

/** The row that `brake usage` has for the run's agent. */
export function shown({ sandbox }) {
  return JSON.parse(sandbox.brake("usage", "--by", "agent", "--json").stdout)[0];
}

/** What the limits have counted, and what `brake usage` shows, is what the run's scripted model has billed. */
export function assertBilled(run) {
  const unreported = run.agent.hidesTitles ? run.model.asides.length : 0;
  const counted = ledgerSince(openHome(run.sandbox.env), 0).reduce((sum, { tokens }) => sum + tokens, 0);
  const billed = (run.model.billed - unreported) * TOKENS;
  assert.deepEqual({ counted, shown: shown(run).tokens }, { counted: billed, shown: billed });
}

/** The same holds for a session that we did not watch. This deletes our state. */
export function assertBilledUnwatched(run, unrecorded = 0) {
  rmSync(run.sandbox.path(".agent-brake/state"), { recursive: true });
  assert.equal(shown(run).tokens, (run.model.billed - unrecorded) * TOKENS);
}

/** ccusage reads the agent's own logs. Its dollars can be compared only for a model that both of us have a price for. */
export function assertLikeCcusage(run, { dollars = false } = {}) {
  if (!TEST_CCUSAGE) return;
  const { stdout, stderr } = run.sandbox.run(TEST_CCUSAGE, ["daily", "--json", "--offline"]);
  const { totalTokens, totalCost } = JSON.parse(stdout || assert.fail(stderr)).totals;
  const ours = shown(run);
  assert.equal(ours.tokens, totalTokens);
  if (dollars) assert.ok(Math.abs(ours.dollars / totalCost - 1) < 0.01, `$${ours.dollars} against $${totalCost}`);
}
