import { atOwnPrices } from "../../brake/budget/prices";
import type { Spent } from "../../brake/budget/spend";
import { post, withdraw } from "../../store/presence/inbox";
import type { Log } from "../../store/sessions/log";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";

// What the user is told about spending, though nothing is stopped.

/** Some agents write their usage a few steps late. */
const CALLS_WITHOUT_USAGE = 10;

export function mentionLargeTurn(home: Home, { key, session: { origin, prompt, spend } }: Log): void {
  const { calls, tokens } = spend.turn;
  const facts = { origin, prompt, calls, tokens };
  post(home, { kind: "large-turn", key: `${key} ${spend.turnBegan}`, facts, session: key, folder: origin?.cwd });
}

/** A limit in dollars counts a model without a price by an estimate, which the user may want to correct. */
export function mentionEstimates(home: Home, { config, session }: Log): void {
  if (!config.limits.some(({ unit }) => unit === "dollars")) return;
  for (const { model, estimated } of atOwnPrices(session.spend.turn, config.prices).models ?? [])
    if (estimated && model) post(home, { kind: "no-price", key: model, facts: { model: excerpt(model, 80) } });
}

/** A run that keeps no transcript has no tokens, so no limit on what it costs can hold. `added` is its latest step. */
export function mentionUnmeasured(home: Home, { key, config, session: { origin, spend } }: Log, added: Spent): void {
  const { calls, tokens } = spend.session;
  const callsBefore = calls - added.calls;
  if (!origin || callsBefore < CALLS_WITHOUT_USAGE || tokens > added.tokens) return;
  const kind = "spend-unmeasured";
  if (tokens > 0) withdraw(home, kind, origin.agent);
  else if (config.limits.some(({ unit }) => unit === "dollars" || unit === "tokens"))
    post(home, { kind, key: origin.agent, facts: { origin }, session: key, folder: origin.cwd });
}
