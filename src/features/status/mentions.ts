import { SCOPES } from "../../brake/budget/limits";
import type { ModelUsage } from "../../brake/budget/spend";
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

/** A limit in dollars cannot see a model without a price. */
export function mentionUnpriced(home: Home, { config }: Log, model: ModelUsage["model"]): void {
  if (model === undefined || !SCOPES.some((scope) => config.budget[scope]?.dollars)) return;
  post(home, { kind: "no-price", key: model, facts: { model: excerpt(model, 80) } });
}
