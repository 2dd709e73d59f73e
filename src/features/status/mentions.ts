import { SCOPES } from "../../brake/budget/limits";
import type { ModelUsage } from "../../brake/budget/spend";
import { post } from "../../store/presence/inbox";
import type { Log } from "../../store/sessions/log";
import type { Home } from "../../store/settings/home";
import { excerpt } from "../../text/excerpt";
import { amountText } from "../../text/figures";
import { quote } from "../../text/quote";
import { sessionLabel } from "./label";

// What the user is told about spending, though nothing is stopped.

export function mentionLargeTurn(home: Home, { key, session: { origin, prompt, spend } }: Log): void {
  const { calls, tokens } = spend.turn;
  const size = amountText("calls", calls) + (tokens > 0 ? ` and ${amountText("tokens", tokens)}` : "");
  const text = `${sessionLabel(origin, prompt)} has taken ${size} in one turn. It was not stopped. A budget can limit that.`;
  post(home, { kind: "large-turn", key: `${key} ${spend.turnBegan}`, text, session: key });
}

/** A limit in dollars cannot see a model without a price. */
export function mentionUnpriced(home: Home, { config }: Log, model: ModelUsage["model"]): void {
  if (model === undefined || !SCOPES.some((scope) => config.budget[scope]?.dollars)) return;
  const text =
    `The model ${quote(excerpt(model, 80))} has no known price, so your limit in dollars does not count it. ` +
    'Add it to "prices" in config.json, or set a limit in tokens.';
  post(home, { kind: "no-price", key: model, text });
}
