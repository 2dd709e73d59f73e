import { atOwnPrices } from "../../brake/budget/prices";
import { post } from "../../store/presence/inbox";
import type { Log } from "../../store/sessions/log";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";

// What the user is told about spending, though nothing is stopped.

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
